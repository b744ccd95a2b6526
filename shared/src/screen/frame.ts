// The look that our screens share: a title in a rule, a body, and key help under a second rule.
import type { Theme } from "@mariozechner/pi-coding-agent";
import { truncateToWidth, visibleWidth } from "@mariozechner/pi-tui";
import { plainLine } from "../text.ts";

export type KeyHelp = [keys: string, does: string];

export interface Frame {
  /** Plain text. */
  title: string;
  /** At the right of the title. It may be styled. */
  status?: string;
  /** It wraps onto as many lines as it needs. */
  help: KeyHelp[];
  /** Gets the room that is left. */
  body(width: number, height: number): string[];
  /** Takes only the height that the body needs, not the whole terminal. */
  compact?: boolean;
}

/** One styled line, cut or padded to exactly `width` columns. */
export function fit(line: string, width: number): string {
  if (width <= 0) return "";
  return truncateToWidth(line.replaceAll("\t", "   ").replace(/[\r\n]+/g, " "), width, "…", true);
}

/** `left` and `right` at the two ends of a line. `left` is cut first. */
export function spread(left: string, right: string, width: number): string {
  return right ? fit(`${fit(left, width - visibleWidth(right) - 1)} ${right}`, width) : fit(left, width);
}

/** Exactly `height` lines. */
export function fill(lines: string[], height: number): string[] {
  return Array.from({ length: height }, (_, row) => lines[row] ?? "");
}

/** The first row to show, so that `cursor` is in view and the view moves no more than it must. */
export function scrollTo(cursor: number, top: number, height: number, total: number): number {
  return Math.max(0, Math.min(Math.max(top, cursor - height + 1), cursor, total - height));
}

function helpLines(theme: Theme, help: KeyHelp[], width: number): string[] {
  const lines: string[] = [];
  for (const [keys, does] of help) {
    const hint = `${theme.fg("accent", keys)} ${theme.fg("muted", does)}`;
    const longer = `${lines.at(-1)}${theme.fg("dim", " · ")}${hint}`;
    if (lines.length > 0 && visibleWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(` ${hint}`);
  }
  return lines;
}

export function drawFrame(theme: Theme, frame: Frame, width: number, height: number): string[] {
  const rule = (length: number) => theme.fg("border", "─".repeat(Math.max(0, length)));
  const status = frame.status ? ` ${frame.status} ` : "";
  const room = Math.max(1, width - visibleWidth(status) - 4);
  const title = ` ${theme.bold(truncateToWidth(plainLine(frame.title), room, "…"))} `;
  const top = rule(1) + title + rule(width - visibleWidth(title + status) - 2) + status + rule(1);
  const help = helpLines(theme, frame.help, width).slice(0, Math.max(1, Math.floor(height / 4)));
  const bodyHeight = Math.max(1, height - help.length - 2);
  const body = frame.body(width, bodyHeight).slice(0, bodyHeight);
  const lines = [top, ...(frame.compact ? body : fill(body, bodyHeight)), rule(width), ...help];
  return lines.slice(0, height).map((line) => fit(line, width));
}
