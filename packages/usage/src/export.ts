// The report for a pipe: JSON, CSV or a plain table.
import { count, plainLine } from "@pi-slices/shared/text";
import type { Options } from "./options.ts";
import { type Group, GROUPINGS, groupRows, PERIODS, type Period, type Report, rowsIn, totalOf } from "./report.ts";
import type { Problem } from "./session-folder.ts";

const LABELS = ["day", "provider", "model", "project", "session", "title"] as const;
const NUMBERS = ["messages", "input", "output", "cacheRead", "cacheWrite", "cost"] as const;
const TEXT_COLUMNS = 80;

/** Drops the noise that adding fractions leaves, as in 0.30000000000000004. */
const tidy = (number: number) => Number(number.toFixed(10));

/** A spreadsheet would run the first kind of text as a formula, and turn the second into a number or a date. */
const NOT_KEPT_AS_TEXT = /^[=+\-@＝＋－＠]|^(?:[\d\s.,:/%$()-]*\d[\d\s.,:/%$()-]*|[\d.]+e[+-]?\d+|true|false)$/i;

export function csvText(text: string): string {
  const line = plainLine(text);
  return `"${NOT_KEPT_AS_TEXT.test(line) ? "'" : ""}${line.replaceAll('"', '""')}"`;
}

function toCsv(rows: Group[], labels: readonly (typeof LABELS)[number][]): string {
  const cells = (row: Group) => [
    ...labels.map((label) => (label === "day" ? row.day : csvText(row[label] ?? ""))),
    ...NUMBERS.map((name) => tidy(row[name])),
  ];
  return [[...labels, ...NUMBERS], ...rows.map(cells)].map((line) => `${line.join(",")}\n`).join("");
}

async function toTable({ rows }: Report, { period = "all", by = "model" }: Options, now: Date): Promise<string> {
  const table = (await import("./table.ts")).tableOf(TEXT_COLUMNS);
  const lines = [
    table.line(""),
    ...Object.entries(PERIODS).map(([each, name]) => table.line(name, totalOf(rowsIn(rows, each as Period, now)))),
    "",
    table.line(`${PERIODS[period]}, by ${by}`),
    ...groupRows(rowsIn(rows, period, now), by).map(table.row),
  ];
  return `${lines.join("\n")}\n`;
}

export async function formatReport(report: Report, options: Options, now: Date): Promise<string> {
  const { format, period = "all", by } = options;
  if (!format) return toTable(report, options, now);
  const inPeriod = rowsIn(report.rows, period, now);
  const rows = by ? groupRows(inPeriod, by) : inPeriod.toSorted((a, b) => Date.parse(a.day) - Date.parse(b.day));
  if (format === "csv") return toCsv(rows, by ? GROUPINGS[by] : LABELS);
  const tidied = (totals: Group) => ({ ...totals, cost: tidy(totals.cost) });
  const total = tidied(totalOf(inPeriod));
  const json = JSON.stringify({ version: 1, period, total, rows: rows.map(tidied), unreadable: report.problems });
  // JSON leaves the C1 controls as they are, and a terminal may obey them.
  return `${json.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}

export function describeProblems(problems: Problem[]): string {
  const lines = problems.map(({ path, reason }) => `  ${plainLine(path)}: ${reason}`);
  return [`${count(problems.length, "file")} could not be read in full:`, ...lines].join("\n");
}
