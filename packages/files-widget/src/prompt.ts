// Typing at the foot of the viewer.
import { getSelectListTheme } from "@mariozechner/pi-coding-agent";
import { type Component, Editor, Input } from "@mariozechner/pi-tui";
import type { KeyHelp } from "@pi-slices/shared/screen/frame";
import type { Screen } from "@pi-slices/shared/screen/open";

export interface Prompt {
  label: string;
  field: Component;
  help: KeyHelp[];
}

export function commentPrompt({ tui, theme }: Screen<void>, place: string, text: string, save: (text: string) => void) {
  const borderColor = (line: string) => theme.fg("borderAccent", line);
  const field = new Editor(tui, { borderColor, selectList: getSelectListTheme() }, { paddingX: 1 });
  field.focused = true;
  field.setText(text);
  field.onSubmit = save;
  const help: KeyHelp[] = [
    ["enter", text ? "save (empty: delete)" : "save"],
    ["shift+enter or \\ enter", "new line"],
    ["esc", "cancel"],
  ];
  return { label: `Comment on ${place}`, field, help };
}

export function findPrompt(find: (text: string) => void): Prompt {
  const field = new Input();
  field.focused = true;
  field.onSubmit = find;
  const help: KeyHelp[] = [
    ["enter", "find"],
    ["n N", "then next and previous match"],
    ["esc", "cancel"],
  ];
  return { label: "Find text, or go to a line with :number", field, help };
}
