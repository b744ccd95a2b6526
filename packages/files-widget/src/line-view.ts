// Numbered, wrapped lines with a cursor and a selection.
import type { Theme } from "@mariozechner/pi-coding-agent";
import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { showControls } from "@pi-slices/shared/screen/code";
import { fit } from "@pi-slices/shared/screen/frame";
import { changeStarts, type Line } from "./lines.ts";
import { painter } from "./paint.ts";
import { clamp, highlightRow } from "./pane.ts";

const LINES_ABOVE_A_JUMP = 4;

/** A rule, so that git's heading for a hunk is not taken for a line of it. */
function drawGap(theme: Theme, heading: string, width: number): string {
  const start = heading ? `┄┄ ${truncateToWidth(showControls(heading), Math.max(1, width - 8), "…")} ` : "";
  return theme.fg("dim", start.replaceAll("\x1b[0m", "") + "┄".repeat(Math.max(0, width - visibleWidth(start))));
}

export class LineView {
  readonly lines: Line[];
  readonly isDiff: boolean;
  private readonly paint: (index: number) => string;
  cursor = 0;
  top = 0;
  /** The other end of the selection. */
  anchor: number | undefined;
  /** How many lines were last on screen. */
  page = 1;

  constructor(lines: Line[], path: string, isDiff: boolean) {
    this.lines = lines;
    this.isDiff = isDiff;
    this.paint = painter(lines, path, isDiff);
  }

  private get range(): [first: number, last: number] {
    const { cursor, anchor = cursor } = this;
    return [Math.min(anchor, cursor), Math.max(anchor, cursor)];
  }

  get chosen(): Line[] {
    const [first, last] = this.range;
    return this.lines.slice(first, last + 1);
  }

  move(by: number) {
    this.cursor = clamp(this.cursor + by, this.lines.length);
  }

  jumpTo(index: number) {
    this.cursor = clamp(index, this.lines.length);
    const inView = this.cursor >= this.top && this.cursor < this.top + this.page - LINES_ABOVE_A_JUMP;
    if (!inView) this.top = Math.max(0, this.cursor - LINES_ABOVE_A_JUMP);
  }

  /** False if there is no change that way. */
  jumpToChange(direction: 1 | -1, from = this.cursor): boolean {
    const starts = changeStarts(this.lines);
    const index = direction > 0 ? starts.find((start) => start > from) : starts.findLast((start) => start < from);
    if (index !== undefined) this.jumpTo(index);
    return index !== undefined;
  }

  /** Goes to the next line that holds `text`, round the ends. */
  find(text: string, direction: 1 | -1): boolean {
    const { lines, cursor } = this;
    const wanted = text.toLowerCase();
    for (let step = 1; step <= lines.length; step++) {
      const index = (cursor + step * direction + lines.length) % lines.length;
      if (!lines[index]?.text.toLowerCase().includes(wanted)) continue;
      this.jumpTo(index);
      return true;
    }
    return false;
  }

  private drawLine(theme: Theme, index: number, width: number, hasComment: (line: Line) => boolean): string[] {
    const line = this.lines[index];
    if (!line) return [];
    const { sign, continues, number, oldNumber } = line;
    const [first, last] = this.range;
    const isChosen = index >= first && index <= last;
    const digits = String(Math.max(999, this.lines.at(-1)?.number ?? 0, this.lines.at(-1)?.oldNumber ?? 0)).length;
    const label = sign === "@" ? "⋯" : continues ? "" : String(oldNumber ?? number);
    const mark = sign === "@" ? " " : sign === "-" && !this.isDiff ? "‾" : sign;
    const pointer = (part: number) => (index === this.cursor && part === 0 ? "›" : isChosen ? "┃" : " ");
    const gutter = (part: number) =>
      theme.fg("accent", pointer(part)) +
      (hasComment(line) ? theme.fg("warning", "●") : " ") +
      theme.fg("dim", (part === 0 ? label : "").padStart(digits)) +
      theme.fg(sign === "-" ? "toolDiffRemoved" : "toolDiffAdded", ` ${mark} `);
    const room = Math.max(2, width - digits - 6);
    const texts = sign === "@" ? [drawGap(theme, line.text, room)] : wrapTextWithAnsi(this.paint(index), room);
    return texts.map((text, part) => {
      const row = gutter(part) + text;
      return isChosen ? highlightRow(theme, fit(row, width)) : row;
    });
  }

  draw(theme: Theme, width: number, height: number, hasComment: (line: Line) => boolean): string[] {
    const rowsOf = (index: number) => this.drawLine(theme, index, width, hasComment);
    const topToShow = (last: number) => {
      let top = last;
      let room = height - rowsOf(last).length;
      while (top > 0 && (room -= rowsOf(top - 1).length) >= 0) top--;
      return top;
    };
    const lastLine = this.lines.length - 1;
    this.top = Math.min(Math.max(this.top, topToShow(this.cursor)), this.cursor);
    if (this.top + height > lastLine) this.top = Math.min(this.top, topToShow(lastLine));
    const rows: string[] = [];
    let index = this.top;
    while (rows.length < height && index <= lastLine) rows.push(...rowsOf(index++));
    this.page = Math.max(1, index - this.top);
    return rows.slice(0, height);
  }
}
