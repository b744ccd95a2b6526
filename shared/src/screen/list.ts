// A searchable list with a preview. Only what is on screen is asked for.
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Choice, ListOptions } from "./list-types.ts";
import { ListView } from "./list-view.ts";
import { openScreen } from "./open.ts";

export type * from "./list-types.ts";

/** Resolves with `undefined` on Esc. Pass users' text through `plainLine` or `plainText` in `row` and `preview`. */
export function pickFromList<Item>(
  pi: ExtensionAPI,
  ctx: ExtensionContext,
  options: ListOptions<Item>,
): Promise<Choice<Item> | undefined> {
  return openScreen<Choice<Item> | undefined>(pi, ctx, (screen) => new ListView(screen, options));
}
