// Usage as lines of text, for the screen and for a pipe.
import { homedir } from "node:os";
import { basename, sep } from "node:path";
import { truncateToWidth, visibleWidth } from "@mariozechner/pi-tui";
import { plainLine } from "@pi-slices/shared/text";
import type { Group, Totals } from "./report.ts";

const MIN_LABEL_COLUMNS = 22;

/** "1,234". `toLocaleString` would first load a locale, which takes longer than the rest of an open. */
const withCommas = (digits: string) => digits.replace(/\B(?=(\d{3})+(\.|$))/g, ",");

export function money(dollars: number): string {
  return `$${withCommas(dollars.toFixed(dollars > 0 && dollars < 1 ? 3 : 2))}`;
}

/** "950", "12.3k", "123M". */
export function compact(amount: number): string {
  const rounded = Number(amount.toPrecision(3));
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${Number((rounded / 1000 ** power).toPrecision(3))}${["", "k", "M", "B", "T"][power]}`;
}

/** A narrow terminal loses them from the last. */
const COLUMNS: [heading: string, width: number, cell: (totals: Totals) => string][] = [
  ["Cost", 11, ({ cost }) => money(cost)],
  ["Msgs", 8, ({ messages }) => (messages < 1e6 ? withCommas(String(messages)) : compact(messages))],
  ["Input", 7, ({ input }) => compact(input)],
  ["Output", 7, ({ output }) => compact(output)],
  ["Cache r", 8, ({ cacheRead }) => compact(cacheRead)],
  ["Cache w", 8, ({ cacheWrite }) => compact(cacheWrite)],
];

export function shortPath(path: string): string {
  const home = homedir();
  return path === home || path.startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
}

/** Paths and models lose their start, since it is their ends that differ. */
function keepEnd(text: string, width: number): string {
  if (visibleWidth(text) <= width) return text;
  const characters = [...text].slice(-width);
  while (characters.length > 0 && visibleWidth(characters.join("")) >= width) characters.shift();
  return `…${characters.join("")}`;
}

function labelOf({ day, provider, model, project = "", session, title }: Group, width: number): string {
  if (session !== undefined) return plainLine(`${basename(project)}: ${title || session}`);
  const label = day ?? (model === undefined ? provider : `${provider}/${model}`) ?? shortPath(project);
  return keepEnd(plainLine(label) || "unknown", width);
}

/** Lays out lines of exactly `width` columns: a label, then the numbers or their headings. */
export function tableOf(width: number) {
  const roomAfter = (amount: number) => COLUMNS.slice(0, amount).reduce((room, [, taken]) => room - taken, width);
  const columns = COLUMNS.filter((_, index) => index === 0 || roomAfter(index + 1) >= MIN_LABEL_COLUMNS);
  const labelWidth = Math.max(1, roomAfter(columns.length));
  const line = (label: string, totals?: Totals) =>
    truncateToWidth(label, labelWidth, "…", true).replaceAll("\x1b[0m", "") +
    columns.map(([heading, columnWidth, cell]) => (totals ? cell(totals) : heading).padStart(columnWidth)).join("");
  return { line, row: (group: Group) => line(labelOf(group, labelWidth), group) };
}
