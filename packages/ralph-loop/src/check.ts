// Runs the user's check in the shell that Pi's bash tool uses.
import { createLocalBashOperations, SettingsManager, truncateTail } from "@mariozechner/pi-coding-agent";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { errorMessage, plainText } from "@pi-slices/shared/text";
import { quote } from "shlex";
import { formatDuration } from "./format.ts";
import type { CheckResult } from "./state.ts";

const TAIL = { maxBytes: 4000, maxLines: 80 };
// Colour codes can outweigh the text that they colour.
const RAW_TAIL_BYTES = 16 * TAIL.maxBytes;

/**
 * Pi kills the check's process group on a time-out or an abort. This also ends what a finished check leaves in the
 * background, and a check whose Pi was killed.
 */
function supervised(script: string): string {
  if (process.platform === "win32") return script;
  const watchdog = `trap '' TERM; while kill -0 $$ && kill -0 $PPID; do sleep 1; done; kill -KILL 0`;
  return `( (${watchdog}) >/dev/null 2>&1 & ); trap 'trap "" TERM; kill 0' EXIT; (eval ${quote(script)})`;
}

export async function runCheck(
  pi: ExtensionAPI,
  { command, cwd, timeoutMs, signal }: { command: string; cwd: string; timeoutMs: number; signal: AbortSignal },
): Promise<CheckResult> {
  const settings = SettingsManager.inMemory(pi.getSettings());
  const script = [settings.getShellCommandPrefix(), command].filter(Boolean).join("\n");
  let tail = Buffer.alloc(0);
  const onData = (data: Buffer) => void (tail = Buffer.concat([tail, data]).subarray(-RAW_TAIL_BYTES));
  const result = (passed: boolean, summary: string) => {
    const { content } = truncateTail(plainText(tail.toString()).trimEnd(), TAIL);
    return { passed, summary, output: passed ? "" : content };
  };
  try {
    const shell = createLocalBashOperations({ shellPath: settings.getShellPath() });
    const { exitCode } = await shell.exec(supervised(script), cwd, { onData, signal, timeout: timeoutMs / 1000 });
    return exitCode === 0 ? result(true, "passed") : result(false, `failed (exit ${exitCode})`);
  } catch (error) {
    if (!errorMessage(error).startsWith("timeout:")) throw error;
    return result(false, `timed out after ${formatDuration(timeoutMs)}`);
  }
}
