import { existsSync } from "node:fs";
import { join } from "node:path";
import { type ExtensionAPI, getAgentDir } from "@mariozechner/pi-coding-agent";
import { claimFeature } from "@pi-slices/shared/host";

export default async function rawPaste(pi: ExtensionAPI) {
  if (!claimFeature(pi, "raw-paste")) return;

  const path = join(getAgentDir(), "extensions", "pi-raw-paste.json");
  const settings = existsSync(path) ? await (await import("./settings.ts")).readSettings(path, pi) : {};
  const { unfoldKey = "alt+o" } = settings;

  let paste: import("./paste.ts").PasteCommand | undefined;
  pi.registerCommand("paste", {
    description: `Make the next paste editable text (${unfoldKey} unfolds earlier ones)`,
    async handler(args, ctx) {
      paste ??= (await import("./paste.ts")).createPasteCommand();
      paste(args, ctx);
    },
  });
  pi.registerShortcut(unfoldKey, {
    description: "Unfold pasted text",
    handler: async (ctx) => (await import("./paste.ts")).unfoldPastes(ctx),
  });
}
