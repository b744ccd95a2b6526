// What differs between Pi's versions and modes. Every extension loads this at start, so it stays small.
import { type ExtensionAPI, type ExtensionContext, VERSION } from "@mariozechner/pi-coding-agent";

/** Pi up to 0.73.1, as published under its old name. */
export const isLegacyPi = /^0\.([0-6]?\d|7[0-3])\./.test(VERSION);

export const UPDATE_PI =
  "To update Pi: npm uninstall -g @mariozechner/pi-coding-agent && npm install -g @earendil-works/pi-coding-agent";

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
