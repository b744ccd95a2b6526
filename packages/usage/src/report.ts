// Sums of usage, by local day, session and model, with each entry counted once.
import { type CachedSession, RECORD_LAYOUT } from "./cache.ts";
import { findCopies } from "./copies.ts";
import type { Problem } from "./session-folder.ts";

export interface Totals {
  messages: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
  cost: number;
}

export interface Labels {
  day: string;
  provider: string;
  model: string;
  project: string;
  session: string;
  title: string;
}

export type Row = Labels & Totals;
export type Group = Partial<Labels> & Totals;

export interface Report {
  rows: Row[];
  problems: Problem[];
}

export const PERIODS = { today: "Today", week: "This Week", month: "This Month", all: "All Time" };
export type Period = keyof typeof PERIODS;

export const GROUPINGS = {
  model: ["provider", "model"],
  provider: ["provider"],
  project: ["project"],
  session: ["project", "session", "title"],
  day: ["day"],
} satisfies Record<string, (keyof Labels)[]>;
export type Grouping = keyof typeof GROUPINGS;

// Pi's loader turns each use of an import into a call, too slow for the loop over records.
const { length: RECORD_LENGTH, field: FIELD } = RECORD_LAYOUT;

const noTotals = (): Totals => ({ messages: 0, input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cost: 0 });

/** Local midnight, `days` after the date's own. */
export function midnight(date: Date, days = 0): Date {
  return new Date(date.getFullYear(), date.getMonth(), date.getDate() + days);
}

/** "2025-03-09", in local time. */
export function dayOf(date: Date): string {
  const pad = (number: number) => String(number).padStart(2, "0");
  return `${date.getFullYear()}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`;
}

function rowsOf({ records, models, project, id: session, title }: CachedSession, copies?: Set<number>): Row[] {
  const rows: Row[] = [];
  const days = new Map<string, Row[]>();
  // Working out a local day is slow, and a record is nearly always on the day of the one before.
  let [day, dayStart, dayEnd, dayRows] = ["", 0, 0, [] as Row[]];
  for (let at = 0; at < records.length; at += RECORD_LENGTH) {
    if (copies?.has(at)) continue;
    const time = records[at + FIELD.time]!;
    if (time < dayStart || time >= dayEnd) {
      const date = new Date(time);
      [day, dayStart, dayEnd] = [dayOf(date), midnight(date).getTime(), midnight(date, 1).getTime()];
      dayRows = days.get(day) ?? [];
      days.set(day, dayRows);
    }
    const place = records[at + FIELD.model]!;
    let row = dayRows[place];
    if (!row) {
      const [provider, model] = models[place] ?? ["unknown", "unknown"];
      row = dayRows[place] = Object.assign({ day, provider, model, project, session, title }, noTotals());
      rows.push(row);
    }
    row.messages += records[at + FIELD.messages]!;
    row.input += records[at + FIELD.input]!;
    row.output += records[at + FIELD.output]!;
    row.cacheRead += records[at + FIELD.cacheRead]!;
    row.cacheWrite += records[at + FIELD.cacheWrite]!;
    row.cost += records[at + FIELD.cost]!;
  }
  return rows;
}

const compareText = (a: string, b: string) => (a < b ? -1 : a > b ? 1 : 0);

/** What a fork copied goes to the oldest session that holds it: its parent, while that exists. */
export function buildReport(sessions: CachedSession[], unreadable: Problem[]): Report {
  const oldestFirst = sessions.toSorted(
    (a, b) => a.startedAt - b.startedAt || Number(a.forked) - Number(b.forked) || compareText(a.path, b.path),
  );
  const copies = findCopies(oldestFirst);
  const damaged = sessions.flatMap(({ path, problem }) => (problem ? { path, reason: problem } : []));
  return {
    rows: oldestFirst.flatMap((session) => rowsOf(session, copies.get(session))),
    problems: [...unreadable, ...damaged].sort((a, b) => compareText(a.path, b.path)),
  };
}

/** Weeks start on Monday. */
export function startOf(period: Exclude<Period, "all">, now: Date): Date {
  return midnight(now, -{ today: 0, week: (now.getDay() + 6) % 7, month: now.getDate() - 1 }[period]);
}

export function rowsIn(rows: Row[], period: Period, now: Date): Row[] {
  if (period === "all") return rows;
  const [first, last] = [dayOf(startOf(period, now)), dayOf(now)];
  return rows.filter(({ day }) => day >= first && day <= last);
}

function add(sum: Totals, more: Totals): Totals {
  sum.messages += more.messages;
  sum.input += more.input;
  sum.output += more.output;
  sum.cacheRead += more.cacheRead;
  sum.cacheWrite += more.cacheWrite;
  sum.cost += more.cost;
  return sum;
}

export const totalOf = (rows: Totals[]): Totals => rows.reduce(add, noTotals());

/** Days come newest first, and all else dearest first. */
export function groupRows(rows: Row[], by: Grouping): Group[] {
  const labels: (keyof Labels)[] = GROUPINGS[by];
  const groups = new Map<string, Group>();
  for (const row of rows) {
    const key = labels.map((label) => row[label]).join("\0");
    const group = groups.get(key) ?? {
      ...Object.fromEntries(labels.map((label) => [label, row[label]])),
      ...noTotals(),
    };
    groups.set(key, add(group, row));
  }
  const order = (a: Group, b: Group) => compareText(b.day ?? "", a.day ?? "") || b.cost - a.cost || b.output - a.output;
  return [...groups.values()].sort(order);
}
