import { symlinkSync } from "node:fs";
import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { createSandbox } from "../../../test/rig/sandbox.ts";
import { encodeCache, readCache } from "../src/cache.ts";
import { parseLine, spenderOf } from "../src/entry.ts";
import { csvText } from "../src/export.ts";
import { buildReport, rowsIn, totalOf } from "../src/report.ts";
import { readSession } from "../src/session-file.ts";
import { findSessionFiles } from "../src/session-folder.ts";
import { compact, money } from "../src/table.ts";
import { answer, forkFile, prompt, sessionFile, toolResult, usageOf } from "./sessions.ts";

afterEach(() => vi.unstubAllEnvs());

async function reportOf(...contents) {
  const box = await createSandbox({ files: Object.fromEntries(contents.map((text, at) => [`${at}.jsonl`, text])) });
  const sessions = [];
  for (const { path, stamp } of findSessionFiles(box.project).files) {
    sessions.push({ ...(await readSession(path)), path, stamp });
  }
  return buildReport(sessions, []);
}

const costs = ({ rows }) => rows.map(({ session, cost }) => [session, cost]);
const CLEAN = sessionFile("a", [prompt("Grüße 日本語"), answer(1), toolResult("é".repeat(100_000)), answer(2)]);

test.each([
  ["a BOM", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["blank lines", `\n${CLEAN.replaceAll("\n", "\n \n")}`],
  ["no last line end", CLEAN.trimEnd()],
  ["spaces in the JSON", CLEAN.replaceAll('":', '": ')],
])("a file with %s reads as the clean one", async (_name, text) => {
  expect(await reportOf(text)).toMatchObject({ rows: [{ title: "Grüße 日本語", messages: 2, cost: 3 }], problems: [] });
});

test("an imported conversation counts nothing, but Pi's answers in it do", async () => {
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0, cost: { total: 0 } };
  const imported = [
    { type: "custom", customType: "import", data: { usage: usageOf(9) } },
    prompt("From elsewhere"),
    answer(0, { api: "imported", provider: "codex", usage }),
  ];
  const { rows } = await reportOf(sessionFile("a", imported), sessionFile("b", [...imported, answer(1)]));
  expect(rows).toMatchObject([{ session: "b", provider: "anthropic", messages: 1, cost: 1 }]);
});

test("forks of forks and copies of a file count once, and sessions that only look alike count each", async () => {
  const parent = sessionFile("parent", [answer(1), answer(2)]);
  const fork = forkFile("fork", parent, 1, [answer(4)], "2024-04-01T00:00:00.000Z");
  const grandchild = forkFile("grandchild", fork, 2, [answer(8)], "2024-05-01T00:00:00.000Z");
  const twin = sessionFile("twin", [answer(1), answer(2)]);
  expect(costs(await reportOf(grandchild, fork, parent, twin))).toEqual([
    ["parent", 3],
    ["twin", 3],
    ["fork", 4],
    ["grandchild", 8],
  ]);
  expect(totalOf((await reportOf(grandchild, parent)).rows).cost).toBe(15);
  expect(costs(await reportOf(parent, parent))).toEqual([["parent", 3]]);
});

test("damaged lines are named and not counted", async () => {
  const [header, first, second] = sessionFile("a", [answer(1), answer(2)]).split("\n");
  const wrongType = first.replace('"input":100', '"input":"many"');
  const report = await reportOf([header, first, second.slice(0, 160) + second, wrongType, "null"].join("\n"), "");
  expect(costs(report)).toEqual([["a", 1]]);
  expect(report.problems).toMatchObject([{ reason: "line 3 and 2 more are damaged; the rest is counted" }]);
});

test("reading an answer from its ends gives what parsing all of it gives", () => {
  const decoy = { list: [], api: "x", provider: "decoy", model: "decoy", usage: usageOf(99) };
  const value = fc.oneof(fc.constant(decoy), fc.constant(JSON.stringify(decoy)), fc.jsonValue({ maxDepth: 1 }));
  const fields = fc.record(
    { content: fc.array(value), model: fc.string({ unit: "grapheme" }), diagnostics: value, extra: value },
    { requiredKeys: [], noNullPrototype: true },
  );
  fc.assert(
    fc.property(fields, (chosen) => {
      const line = sessionFile("a", [answer(1, chosen)]).split("\n")[1];
      const { provider, model, usage } = JSON.parse(line).message;
      expect(spenderOf(parseLine(Buffer.from(line).toString("latin1")))).toMatchObject({ provider, model, usage });
    }),
    { numRuns: 500 },
  );
});

test("periods are local, across a change of the clocks, and weeks start on Monday", async () => {
  vi.stubEnv("TZ", "America/New_York");
  const times = [
    "03-01T04:59",
    "03-01T05:00",
    "03-04T05:00",
    "03-10T04:59",
    "03-10T05:00",
    "03-11T03:59",
    "03-11T04:00",
  ];
  const entries = times.map((time, at) => Object.assign(answer(2 ** at), { timestamp: `2024-${time}:00.000Z` }));
  const { rows } = await reportOf(sessionFile("a", entries));
  const sunday = new Date(2024, 2, 10, 23, 59);
  const costIn = (period) => totalOf(rowsIn(rows, period, sunday)).cost;
  expect(["today", "week", "month", "all"].map(costIn)).toEqual([48, 60, 62, 127]);
});

test("links are followed, but not round and round", async () => {
  const box = await createSandbox({ files: { "~/elsewhere/a.jsonl": CLEAN } });
  symlinkSync(box.path("~/elsewhere"), box.path("linked"));
  symlinkSync(".", box.path("~/elsewhere/loop"));
  expect(findSessionFiles(box.project)).toMatchObject({ files: [{ path: box.path("linked/a.jsonl") }], problems: [] });
});

test("a version 1 cache opens, and is written the same", async () => {
  const listing =
    '[{"id":"a","project":"/p","title":"Hi","startedAt":1,"forked":false,"firstAt":2,"lastAt":2,' +
    '"models":[["anthropic","claude-a"]],"records":9,"path":"/a.jsonl","stamp":"1 2 3 4"}]';
  const records = Buffer.from(Float64Array.of(7, 2, 0, 1, 10, 20, 30, 40, 0.5).buffer);
  const sample = Buffer.concat([Buffer.from(`${listing.padEnd(183)}\n`), records]);
  const sessions = readCache((await createSandbox({ files: { cache: sample } })).path("cache"));
  expect(buildReport(sessions, []).rows).toMatchObject([
    { model: "claude-a", messages: 1, input: 10, output: 20, cacheRead: 30, cacheWrite: 40, cost: 0.5 },
  ]);
  expect(encodeCache(sessions)).toEqual(sample);
});

test.each(["=1+1", "+x", "-x", "@x", "\t=x", "007", "3/4", "1e5", "TRUE"])("CSV marks %j as text", (text) =>
  expect(csvText(text)).toBe(`"'${text.trim()}"`),
);

test("numbers are short", () => {
  expect([0, 999, 12_345, 999_999, 1.5e9].map(compact)).toEqual(["0", "999", "12.3k", "1M", "1.5B"]);
  expect([0, 0.0456, 1_234_567.891].map(money)).toEqual(["$0.00", "$0.046", "$1,234,567.89"]);
});
