import type { Writable } from "node:stream";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { plainText } from "./text.ts";

/** Shows a message in Pi. In print mode, where Pi drops notifications, it goes to stderr. */
export function notify(ctx: ExtensionContext, message: string, level: "info" | "warning" | "error" = "info"): void {
  if (ctx.hasUI) ctx.ui.notify(plainText(message), level);
  else console.error(plainText(message));
}

function endOfPipe(error: NodeJS.ErrnoException) {
  if (error.code !== "EPIPE") throw error;
}

/** Writes output meant for a pipe. In print mode Pi points `process.stdout.write` at stderr. */
export function writeStdout(text: string): Promise<void> {
  const { write } = Object.getPrototypeOf(process.stdout) as Writable;
  // A reader that has had enough, such as `head`, is no reason for Pi to die.
  if (process.stdout.listenerCount("error") === 0) process.stdout.on("error", endOfPipe);
  return new Promise((resolve) => write.call(process.stdout, text, "utf8", () => resolve()));
}
