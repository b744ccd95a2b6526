// The terminal's title: what it says, who may write it, and how it is put back.
import { basename } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Terminal } from "@mariozechner/pi-tui";
import { plainLine } from "@pi-slices/shared/text";

const LABELS = {
  idle: "π",
  working: "⏳ working",
  needsYou: "✋ needs you",
  done: "✅ done",
  stuck: "🚧 stuck",
  timedOut: "🛑 timed out",
};

export type Status = keyof typeof LABELS;

const MAX_NAME_CHARACTERS = 80;
const PUSH_TITLE = "\x1b[22;0t";
const POP_TITLE = "\x1b[23;0t";
// Kept on the terminal, which outlives this module: /new and /reload must not save Pi's title over the shell's.
const TITLE_SAVED = Symbol.for("pi-slices:title-saved");

export function titleOf(status: Status, cwd: string, sessionName = ""): string {
  const shorten = (name: string) => [...plainLine(name)].slice(0, MAX_NAME_CHARACTERS).join("");
  return [LABELS[status], shorten(basename(cwd) || cwd), shorten(sessionName)].filter(Boolean).join(" · ");
}

/** Pi hands its terminal only to components, so this makes one and drops it before it is drawn. */
export function terminalOf({ ui }: ExtensionContext): Terminal {
  let terminal!: Terminal;
  ui.setWidget("tab-status", (tui) => {
    terminal = tui.terminal;
    return { render: () => [], invalidate() {} };
  });
  ui.setWidget("tab-status", undefined);
  return terminal;
}

/** Until it is released, every write of the title writes `currentTitle()`. No event tells of Pi's own writes. */
export function holdTitle(terminal: Terminal, currentTitle: () => string) {
  if (!(TITLE_SAVED in terminal)) {
    Object.assign(terminal, { [TITLE_SAVED]: true });
    terminal.write(PUSH_TITLE);
    process.once("exit", () => terminal.write(POP_TITLE));
  }

  const { setTitle } = terminal;
  const write = () => setTitle.call(terminal, currentTitle());
  terminal.setTitle = write;
  // After Ctrl+Z the shell has had the title.
  process.on("SIGCONT", write);

  return {
    write,
    release() {
      process.off("SIGCONT", write);
      terminal.setTitle = setTitle;
    },
  };
}
