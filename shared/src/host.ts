// What differs between Pi's versions and modes. Every extension loads this at start, so it stays small.
import { type ExtensionAPI, type ExtensionContext, VERSION } from "@mariozechner/pi-coding-agent";

/** Pi before 1.0: 0.73.1 is the last under its old name, and 0.74.2 is what npm picks for Node 20 under the new. */
export const isLegacyPi = VERSION.startsWith("0.");

export const UPDATE_PI =
  "To update Pi: with Node 22.19 or later, run npm uninstall -g @mariozechner/pi-coding-agent && " +
  "npm install -g @earendil-works/pi-coding-agent@latest";

/**
 * True for the first loaded copy of a feature. With the whole set and one package both installed there are two,
 * and the second must register nothing: a repeated flag or tool stops Pi.
 */
export function claimFeature(pi: ExtensionAPI, feature: string): boolean {
  const channel = `pi-slices:claim:${feature}`;
  const probe = { claimed: false };
  pi.events.emit(channel, probe);
  if (probe.claimed) return false;
  const release = pi.events.on(channel, (later) => void Object.assign(later as object, { claimed: true }));
  // Legacy Pi keeps listeners over a reload, where this one would turn away its own successor.
  pi.on("session_shutdown", () => release());
  return true;
}

/** Whether there is a screen to draw on. `ctx.hasUI` is also true over RPC, which has dialogs only. */
export function hasScreen(ctx: ExtensionContext): boolean {
  return isLegacyPi ? ctx.hasUI && process.stdout.isTTY : ctx.mode === "tui";
}
