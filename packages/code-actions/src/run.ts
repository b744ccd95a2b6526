import {
  createLocalBashOperations,
  DEFAULT_MAX_BYTES,
  type ExtensionAPI,
  type ExtensionContext,
  SettingsManager,
  truncateTail,
} from "@mariozechner/pi-coding-agent";
import { hasScreen, isLegacyPi } from "@pi-slices/shared/host";
import { notify } from "@pi-slices/shared/output";
import { drawFrame } from "@pi-slices/shared/screen/frame";
import { openScreen } from "@pi-slices/shared/screen/open";
import { errorMessage, plainText } from "@pi-slices/shared/text";
import { type Run, RUN_ENTRY } from "./run-entry.ts";

/** As a terminal would leave it: a carriage return starts its line again. */
function readable(output: string): string {
  const lines = output.split("\n").map((line) => line.split("\r").findLast(Boolean) ?? "");
  return plainText(lines.join("\n")).trimEnd();
}

function startScript(pi: ExtensionAPI, cwd: string, script: string) {
  const settings = isLegacyPi ? SettingsManager.create(cwd) : SettingsManager.inMemory(pi.getSettings());
  const command = [settings.getShellCommandPrefix(), script].filter(Boolean).join("\n");
  const stop = new AbortController();
  const decoder = new TextDecoder();
  const run = { output: "", cut: false, onOutput() {}, stop: () => stop.abort() };
  function onData(data: Buffer) {
    const output = run.output + decoder.decode(data, { stream: true });
    run.output = output.slice(-2 * DEFAULT_MAX_BYTES);
    run.cut ||= run.output.length < output.length;
    run.onOutput();
  }
  const ending = createLocalBashOperations({ shellPath: settings.getShellPath() })
    .exec(command, cwd, { onData, signal: stop.signal })
    .then(
      ({ exitCode }) => ({ ok: exitCode === 0, text: exitCode === null ? "Killed" : `Exit code ${exitCode}` }),
      (error) => ({ ok: false, text: stop.signal.aborted ? "Stopped" : `Could not run it: ${errorMessage(error)}` }),
    );
  return Object.assign(run, { ending });
}

/** Runs a script in Pi's shell, shows its output as it comes, and leaves the end of it in the transcript. */
export async function runScript(pi: ExtensionAPI, ctx: ExtensionContext, script: string): Promise<void> {
  const run = startScript(pi, ctx.cwd, script);
  if (hasScreen(ctx)) {
    await openScreen<void>(pi, ctx, ({ theme, keybindings, redraw, close }) => {
      run.onOutput = redraw;
      void run.ending.then(() => close());
      const body = (_: number, height: number) =>
        readable(
          run.output
            .split("\n")
            .slice(-height - 1)
            .join("\n"),
        )
          .split("\n")
          .slice(-height)
          .map((line) => ` ${line.slice(0, 1000)}`);
      const title = `Running ${script.slice(0, 200)}`;
      return {
        render: (width, height) => drawFrame(theme, { title, help: [["esc", "stop"]], body }, width, height),
        handleInput: (data) => void (keybindings.matches(data, "tui.select.cancel") && run.stop()),
        dispose: run.stop,
      };
    });
  }
  const { ok, text } = await run.ending;
  const { content, truncated } = truncateTail(readable(run.output));
  const note = truncated || run.cut ? " Only the end of the output is kept." : content ? "" : " No output.";
  const ending = `${text}.${note}`;
  // An entry where Pi can draw one, since a notice is replaced by the next.
  if (hasScreen(ctx) && !isLegacyPi)
    pi.appendEntry<Run>(RUN_ENTRY, { version: 1, script, ok, ending, output: content });
  else notify(ctx, `${content}\n${ending}`.trimStart(), ok ? "info" : "warning");
}
