import { expect, test } from "vitest";
import { claude, goOn, imported, sandbox } from "./logs.ts";

const { user, says, calls, result, log } = claude;
const models = [
  { id: "small", contextWindow: 40_000 },
  { id: "large", contextWindow: 1_000_000 },
];
const long = Array.from({ length: 100 }, (_, n) => [
  user(`Request ${n}.`),
  calls(`c${n}`, n === 1 ? "Write" : "Read", { file_path: `file${n}.ts` }),
  result(`c${n}`, `output ${n} ${"木 ".repeat(1000)}`),
  says(`Answer ${n}.`),
]).flat();

test("a long conversation is compacted to under half the window, with no model call, and is whole in the file", async () => {
  const { box, request, said, stderr } = await imported(log(long), { models });
  expect(box.model.requests).toHaveLength(1);
  expect(request.bytes / 4).toBeLessThan(20_000);
  expect(request.bytes / 4).toBeGreaterThan(10_000);
  expect(said[0]).toMatch(/First request\nRequest 0\.[^]*- Request 50\.[^]*Files changed\n- file1\.ts/);
  expect(said[1]).toMatch(/^Request \d+/);
  expect(said.at(-1)).toBe("Answer 99.");
  expect(stderr).toContain("Too long for this model");
  expect(box.sessions()[0].entries.filter((entry) => entry.message?.role === "toolResult")).toHaveLength(100);
});

test("a last turn that is too long by itself is outlined", async () => {
  const huge = "word ".repeat(100_000);
  const { request, said } = await imported(
    log([user(`Read. ${huge}`), calls("c", "Read", { file_path: "big" }), result("c", huge)]),
    { models },
  );
  expect(request.bytes / 4).toBeLessThan(20_000);
  expect(said).toEqual([expect.stringMatching(/Read\. word[^]*- big/)]);
});

test("a larger model gets the whole conversation, if nothing was done in Pi", async () => {
  const box = await sandbox({ models, files: { "log.jsonl": log(long) } });
  await box.run(["--import", "log.jsonl", "-p"]);
  expect((await goOn(box, "log.jsonl", "--model", "large")).said).toHaveLength(300);
});

test.each([
  ["small", /context about (\d+\.\d)%/],
  ["large", /(\d+\.\d)%\/1\.0M/],
])("the context percentage for the %s model is shown, the same each time", async (model, shown) => {
  const box = await sandbox({ models, files: { "log.jsonl": log(long) } });
  const percentages = [];
  for (const args of [["--import", "log.jsonl"], ["--import", "log.jsonl"], ["--continue"]]) {
    const terminal = await box.terminal([...args, "--model", model]);
    percentages.push(Number(shown.exec(await terminal.waitFor((screen) => Number(shown.exec(screen)?.[1]) > 0))[1]));
    await terminal.kill();
  }
  expect(percentages).toEqual(Array(3).fill(percentages[0]));
  expect(percentages[0]).toBeLessThan(50);
});

test("thinking counts towards the window", async () => {
  const turns = Array.from({ length: 30 }, () => [user("Why?"), claude.thinks("Hm. ".repeat(2000)), says("So.")]);
  expect((await imported(log(turns.flat()), { models })).stderr).toContain("Too long for this model");
});
