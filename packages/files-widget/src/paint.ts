// Pi's highlighting and diff colours, for no more than is about to be seen.
import { getLanguageFromPath, renderDiff } from "@mariozechner/pi-coding-agent";
import { highlightLines, showControls } from "@pi-slices/shared/screen/code";
import type { Line } from "./lines.ts";

const PART_CHARACTERS = 12_000;

/** A part ends, if it can, where no comment or string is likely to be open: at a blank line before an unindented one. */
function splitIntoParts(lines: Line[]): number[] {
  const starts = [0];
  let characters = 0;
  for (const [index, { text }] of lines.entries()) {
    const atTopLevel = characters > PART_CHARACTERS && lines[index - 1]?.text === "" && /^\S/.test(text);
    if (atTopLevel || characters > 2 * PART_CHARACTERS) {
      starts.push(index);
      characters = 0;
    }
    characters += text.length + 10;
  }
  return starts;
}

function paintDiff(lines: Line[]): string[] {
  // Pi's format has a line number, which our gutter draws instead. The 0 holds its place.
  const diff = lines.map(({ sign, text }) => `${sign === "@" ? " " : sign}0 ${showControls(text)}`).join("\n");
  return renderDiff(diff)
    .split("\n")
    .map((line) => line.replace(/[-+ ]0 /, ""));
}

/** Gives the styled text of the line at an index. */
export function painter(lines: Line[], path: string, isDiff: boolean): (index: number) => string {
  const starts = splitIntoParts(lines);
  const painted = new Map<number, string[]>();
  const paintSource = (part: Line[]) =>
    highlightLines(
      part.map(({ text, continues }) => (continues ? "" : text)),
      getLanguageFromPath(path),
    ).map((styled, index) => (part[index]?.continues ? showControls(part[index].text) : styled));
  return (index) => {
    const part = starts.findLastIndex((start) => start <= index);
    const start = starts[part] ?? 0;
    if (!painted.has(part)) painted.set(part, (isDiff ? paintDiff : paintSource)(lines.slice(start, starts[part + 1])));
    return painted.get(part)?.[index - start] ?? "";
  };
}
