// What is read from users and models: flags, tasks, answers, errors and state files.
import { describe, expect, test } from "vitest";
import { formatDuration } from "../src/format.ts";
import { completions, parseSubcommand } from "../src/help.ts";
import { parseUntil, readOptions } from "../src/options.ts";
import { readPrd } from "../src/prd.ts";
import { readAnswer } from "../src/prompt.ts";
import { readFailure } from "../src/session.ts";
import { parseState, serializeState } from "../src/state.ts";
import { countBoxes, isUnfilled, TEMPLATE } from "../src/task.ts";
import { foreignState } from "./helpers.ts";

describe("flags", () => {
  const read = (flags) => readOptions(parseSubcommand(`start job ${flags}`).flags);

  test.each([
    ["--max-iterations=7 --commit", { maxIterations: 7, commit: true }],
    ["--max-cost $2.50 --context=KEEP", { maxCost: 2.5, context: "keep" }],
    ["--max-time 1h30m --check-timeout '1.5 Hours'", { maxTimeMs: 5_400_000, checkTimeoutMs: 5_400_000 }],
    [String.raw`--until "grep -q 'a\.b' \"$F\""`, { until: String.raw`grep -q 'a\.b' "$F"` }],
  ])("%s", (flags, options) => expect(read(flags)).toEqual(options));

  test.each([
    ...["0", "-1", "1.5", "5x", "1e3", "''"].map((bad) => [`--max-iterations ${bad}`, "takes a whole number"]),
    ...["0", "1,5", "Infinity"].map((bad) => [`--max-cost ${bad}`, "takes an amount"]),
    ...["90", "0m", "5ms", "-1h", "1h30", "1,5h", "99d"].map((bad) => [`--max-time ${bad}`, "takes a time"]),
    ["--until ' '", "takes a command"],
    ["--until --commit", "needs a value"],
    ["--until 'npm test", "A quote is not closed"],
    ["--until “npm test”", "straight quotes"],
    ["--until a --until b", "given twice"],
    ["--commit=false", "takes no value"],
    ["--constructor", "Unknown flag"],
  ])("%s is refused", (flags, message) => expect(() => read(flags)).toThrow(message));

  test.each([
    ["npm test -- --grep 'a  b' | tee \"it's\"", { until: "npm test -- --grep 'a  b' | tee \"it's\"" }],
    ["npm test --max-cost 5 --max-time=1m", { until: "npm test", maxCost: 5, maxTimeMs: 60_000 }],
    ["--commit --max-cost=5 kubectl --context keep", { until: "kubectl --context keep", commit: true, maxCost: 5 }],
    ['"curl --max-time 5 x" --context keep', { until: "curl --max-time 5 x", context: "keep" }],
    ['"./my tests" fast', { until: '"./my tests" fast' }],
  ])("/until %s", (line, options) => expect(parseUntil(line)).toEqual(options));

  test.each(["", "--max-cost 5", "--oops 1 make", "make --max-cost lots", "make --max-cost 5 --commit"])(
    "/until %s is refused",
    (line) => expect(() => parseUntil(line)).toThrow(),
  );

  test.each([
    ["st", ["start", "stop", "status"]],
    ["resume ", ["resume job", "resume 'my job'"]],
    ["start job --max-c", ["start job --max-cost"]],
    ["start job --context k", ["start job --context keep"]],
    ["resume job", undefined],
  ])("completes %j", (typed, values) => {
    expect(completions(typed, () => ["job", "my job"])?.map(({ value }) => value)).toEqual(values);
  });
});

describe("tasks", () => {
  test.each([
    ["- [x] a\r\n* [X] b\r\n  + [ ] c\r\n1. [ ] d\r\n> 2) [x] e", 3, 5],
    ["-[x] a\n- [] b\n- [ x] c\n[ ] d\n- [-] e\n- [\u00a0] f", 2, 6],
    ["- [x](link)\n[x]: target\n- [ ]\nuse a[x] here", 0, 0],
    ["````md\n```\n- [ ] a\n```\n````\n<!--\n- [ ] b\n-->\n```c``` d\n- [x] e", 1, 1],
    ["- [x] a\n1. ```sh\n   [x] code\n   ```\n- [ ] b\n```\ncode\n```", 1, 2],
    ["- [x] a\n```\nnever closed\n- [ ] b", 1, 2],
    ["- [x] a\n<!-- never closed\n- [ ] b", 1, 2],
    ["### [ ] a\n- **[ ] b**\n1. - [ ] c\n1.2 [ ] d\n- \\[ ] e\n## 2. [x] f", 1, 6],
    ["- [!] a\n- [?] b\n- [>] c\n- [✅] d\n[1] A footnote\n- [a] An option", 1, 4],
  ])("boxes in %j", (markdown, done, total) => expect(countBoxes(markdown)).toEqual({ done, total }));

  test("a template is unfilled however it is saved, until a word is added", () => {
    expect(isUnfilled(TEMPLATE.replaceAll("\n", " \r\n\r\n"))).toBe(true);
    expect(isUnfilled(TEMPLATE.replace("- [ ]", "- [ ] Build it"))).toBe(false);
  });

  test("a prd.json may have comments and trailing commas, and a story with no priority comes last", () => {
    const json = '{"userStories": [{"title": "Z"}, /* first */ {"title": "A", "priority": 9, "passes": false},],}';
    expect(readPrd(json, 1)).toEqual({ text: expect.stringMatching(/"A"[^]*- Z/), done: 0, total: 2 });
  });

  test.each([
    ['{"userStories": [{"title": "A", "passes": "false"}]}', "userStories[0].passes must be boolean"],
    ['{"stories": []}', "userStories"],
    ['{"userStories": []}', "userStories"],
  ])("prd %s is refused", (json, message) => expect(() => readPrd(json, 1)).toThrow(message));
});

describe("answers", () => {
  const PROMISE = "<promise>COMPLETE</promise>";
  test.each([
    [`Done.\r\n  ${PROMISE} \r\n\r\n`, true],
    [`Not ${PROMISE}`, false],
    [`${PROMISE}\nBut wait.`, false],
    [`\`\`\`\n${PROMISE}\n\`\`\``, false],
    [`> ${PROMISE}`, false],
  ])("%j", (answer, complete) => expect(readAnswer(answer).declaredComplete).toBe(complete));

  test.each([
    ["<promise>BLOCKED: no key</promise>", "no key"],
    ["<promise>BLOCKED</promise> no key", "no key"],
    ["no key\n<promise>BLOCKED</promise>", "no key"],
    ["If so I would say <promise>BLOCKED: no key</promise>", undefined],
  ])("%j", (answer, reason) => expect(readAnswer(answer).blockedBy).toBe(reason));

  test("a long note is cut between characters", () => {
    expect(readAnswer("😀".repeat(9000)).note).toBe(`${"😀".repeat(3999)}…`);
  });

  test.each([
    ["Connection error.", true],
    ["529 busy", true],
    ["You have hit your usage limit. Try again in 3 hours.", true],
    ["429 Quota exceeded, check your billing details. Please retry in 31.5s.", true],
    ["429 insufficient_quota", false],
    ["401 invalid x-api-key", false],
    ["404 no such model", false],
  ])("waiting for %j", (errorMessage, curable) => {
    expect(readFailure({ stopReason: "error", errorMessage }).curable).toBe(curable);
  });
});

describe("state files", () => {
  test("version 1 opens, and is written back the same", () => {
    const sample = `{
      "version": 1, "name": "job", "taskFile": ".ralph/job.md", "iteration": 7, "maxIterations": 50,
      "itemsPerIteration": 2, "reflectEvery": 5, "reflectInstructions": "Think.", "status": "limit",
      "startedAt": "2026-01-02T03:04:05.000Z", "lastReflectionAt": 6, "checkTimeoutMs": 600000, "context": "fresh",
      "commit": true, "cost": 20.25, "elapsedMs": 5400000, "iterationFinished": true, "unchangedIterations": 1,
      "failuresInARow": 0, "note": "Next: dates.", "steering": ["Use tabs."], "until": "npm test", "maxCost": 20,
      "maxTimeMs": 28800000, "lastCheck": { "passed": false, "summary": "failed (exit 1)", "output": "1 failing" },
      "reason": "--max-cost $20.00 is spent", "active": false
    }`;
    expect(JSON.parse(serializeState(parseState(sample)))).toEqual(JSON.parse(sample));
  });

  test("nulls are absent fields, and `active` stands in for a missing status", () => {
    const state = parseState(JSON.stringify(foreignState({ completedAt: null, status: undefined, active: true })));
    expect(state).toMatchObject({ status: "active", iteration: 4, cost: 0, context: "fresh" });
  });

  test.each([
    ["", "line 1 is not valid JSON"],
    ["[]", "must be object"],
    ["{}", "name"],
    [JSON.stringify(foreignState({ maxIterations: "many" })), "maxIterations must be integer"],
  ])("%j is damaged", (text, message) => expect(() => parseState(text)).toThrow(message));
});

test("durations", () => {
  expect([0, 59_600, 125_000, 5_430_000].map(formatDuration)).toEqual(["0s", "1m", "2m5s", "1h30m"]);
});
