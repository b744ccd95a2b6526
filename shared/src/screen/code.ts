// Code on screen. Whoever reviews or runs it must see all of it, so control characters are shown, not dropped.
import { highlightCode } from "@mariozechner/pi-coding-agent";

const UNSEEN = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
const COLOUR = /\x1b\[(?:3[0-79]|9[0-7]|38;[\d;]+)m/g;
const DEFAULT_COLOUR = "\x1b[39m";
// Highlighting takes more than linear time in a line's length.
const MAX_HIGHLIGHTED_LINE = 499;

/** One line, with a symbol such as ␛ for each control character, and tabs as Pi draws them. */
export function showControls(line: string): string {
  return line.replaceAll("\t", "   ").replace(UNSEEN, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

/** Pi's highlighting, line for line. Each line carries its own colours, so that any one can be drawn alone. */
export function highlightLines(lines: string[], language: string | undefined): string[] {
  const shown = lines.map(showControls);
  const isLong = (line: string) => line.length > MAX_HIGHLIGHTED_LINE;
  const styled = highlightCode(shown.map((line) => (isLong(line) ? "" : line)).join("\n"), language);
  let colour = DEFAULT_COLOUR;
  return shown.map((plain, index) => {
    const line = colour + (styled[index] ?? plain);
    colour = line.match(COLOUR)?.at(-1) ?? DEFAULT_COLOUR;
    return isLong(plain) ? plain : line + DEFAULT_COLOUR;
  });
}
