import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { Key, type KeyId } from "@mariozechner/pi-tui";
import { readConfig } from "@pi-slices/shared/config";
import { notify } from "@pi-slices/shared/output";
import { Type } from "typebox";

const SCHEMA = Type.Object({ unfoldKey: Type.Optional(Type.String()) });

/** The key as Pi spells it. Undefined if it is no key, or one that would take a character from typing. */
export function parseShortcut(text: string): KeyId | undefined {
  const shortcut = text.toLowerCase().replaceAll(" ", "");
  const [, modifiers = "", key = ""] = /^((?:(?:ctrl|alt|shift|super)\+)*)(.+)$/.exec(shortcut) ?? [];
  const named = Object.values(Key).some((name) => typeof name === "string" && name.toLowerCase() === key);
  const usable = /ctrl|alt|super/.test(modifiers) ? named || /^[a-z\d]$/.test(key) : named && /^f\d+$/.test(shortcut);
  return usable ? (shortcut as KeyId) : undefined;
}

/** Problems are shown when the session starts: while extensions load, there is no screen yet. */
export async function readSettings(path: string, pi: ExtensionAPI): Promise<{ unfoldKey?: KeyId }> {
  const { value, problems } = await readConfig(path, () => SCHEMA);
  const unfoldKey = parseShortcut(value.unfoldKey ?? "");
  if (value.unfoldKey !== undefined && !unfoldKey) {
    problems.push(
      `${path}: "unfoldKey" is ignored: ${JSON.stringify(value.unfoldKey)} is not a shortcut. ` +
        'Use a key with ctrl, alt or super, such as "ctrl+alt+u", or one of "f1" to "f12".',
    );
  }
  if (problems.length > 0) pi.on("session_start", (_event, ctx) => notify(ctx, problems.join("\n"), "warning"));
  return { unfoldKey };
}
