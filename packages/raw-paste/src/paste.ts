// The command and the shortcut, as the user meets them.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { type Component, isKeyRelease, matchesKey, Text, type TUI } from "@mariozechner/pi-tui";
import { hasScreen } from "@pi-slices/shared/host";
import { notify } from "@pi-slices/shared/output";
import { focusedEditor, insertPaste, unfold } from "./editor.ts";

const PASTE_START = "\x1b[200~";
const WAITING = "The next paste arrives as editable text. Esc cancels.";

/** Shows a line above the editor, and gives the screen, which Pi hands only to components. */
function showWidget({ ui }: ExtensionContext, key: string, component: Component) {
  let tui!: TUI;
  ui.setWidget(key, (screen) => {
    tui = screen;
    return component;
  });
  return { tui, hide: () => ui.setWidget(key, undefined) };
}

export type PasteCommand = (args: string, ctx: ExtensionContext) => void;

export function createPasteCommand(): PasteCommand {
  let stopWaiting: (() => void) | undefined;

  function waitForPaste(ctx: ExtensionContext) {
    const { tui, hide } = showWidget(ctx, "raw-paste", new Text(ctx.ui.theme.fg("accent", WAITING), 1, 0));
    const stopListening = ctx.ui.onTerminalInput((data) => {
      const editor = focusedEditor(tui);
      if (!editor) return undefined;
      if (data.startsWith(PASTE_START)) insertPaste(tui, editor, data);
      else if (!matchesKey(data, "escape") || isKeyRelease(data) || editor.isShowingAutocomplete?.()) return undefined;
      stopWaiting?.();
      return { consume: true };
    });
    stopWaiting = () => {
      stopWaiting = undefined;
      stopListening();
      hide();
    };
  }

  return (args, ctx) => {
    if (!hasScreen(ctx)) return notify(ctx, "/paste needs Pi's editor. Start pi in a terminal, without -p.", "warning");
    stopWaiting?.();
    // Text pasted straight after the command is the paste that was meant.
    if (args) ctx.ui.setEditorText(args);
    else waitForPaste(ctx);
  };
}

export function unfoldPastes(ctx: ExtensionContext): void {
  const { tui, hide } = showWidget(ctx, "raw-paste-unfold", new Text());
  const editor = focusedEditor(tui);
  const unfolded = editor && unfold(editor);
  hide();
  if (!unfolded) notify(ctx, "There is no folded paste in the editor.");
}
