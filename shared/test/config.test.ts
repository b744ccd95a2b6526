import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Type } from "typebox";
import { afterAll, expect, test, vi } from "vitest";
import { readConfig } from "../src/config.ts";

const entry = Type.Object({ path: Type.String(), mode: Type.Optional(Type.Enum(["near", "far"])) });
const schema = Type.Object({
  limit: Type.Optional(Type.Integer({ minimum: 0 })),
  files: Type.Optional(Type.Array(Type.Union([Type.String(), entry]))),
  flags: Type.Optional(Type.Record(Type.String(), Type.Boolean())),
});

const folder = mkdtempSync(join(tmpdir(), "pi-slices-config-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(content) {
  writeFileSync(join(folder, "c.json"), content);
  const { value, problems } = await readConfig(join(folder, "c.json"), () => schema);
  return { value, problems: problems.map((problem) => problem.slice(folder.length + 1)) };
}

test("a missing file is no problem and loads no schema", async () => {
  const loadSchema = vi.fn();
  expect(await readConfig(join(folder, "none.json"), loadSchema)).toEqual({ value: {}, problems: [] });
  expect(await readConfig(join(import.meta.filename, "none.json"), loadSchema)).toEqual({ value: {}, problems: [] });
  expect(loadSchema).not.toHaveBeenCalled();
});

test.each([
  ['\ufeff// note\r\n{ "$schema": "x", /* a */ "limit": 3,\r\n"files": ["a",], }\r\n', { limit: 3, files: ["a"] }],
  ['{ "files": [{ "path": "a", "mode": "FAR" }] }', { files: [{ path: "a", mode: "far" }] }],
  ["", {}],
  ["// nothing yet\n", {}],
])("%j is read without complaint", async (text, value) => expect(await read(text)).toEqual({ value, problems: [] }));

test.each([
  ['{\n"limt": 1, "files": []}', { files: [] }, ':2:1: unknown key "limt" is ignored. The keys here are: limit, files'],
  ['{"Limit": 1}', { limit: 1 }, '"Limit" is read as "limit"'],
  ['{"limit": 1, "limit": 2}', { limit: 2 }, '"limit" is given twice'],
  ['{"limit": -1}', {}, ':1:11: "limit" is ignored: it must be a whole number, at least 0.'],
  ['{"files": [1, "a"]}', { files: ["a"] }, '"files[0]" is ignored: it must be text in double quotes or an object'],
  ['{"files": [{}, "a"]}', { files: ["a"] }, '"files[0]" is ignored: it needs a valid "path".'],
  [
    '{"files": [{"path": "a", "mode": 1}]}',
    { files: [{ path: "a" }] },
    '"files[0].mode" is ignored: it must be "near" or',
  ],
  ['{"flags": {"a": true, "b": "no"}}', { flags: { a: true } }, '"flags.b" is ignored: it must be true or false.'],
  ['{"constructor": 1}', {}, 'unknown key "constructor"'],
  ['{"limit": 1\r\n  "files": ["a"]}', { limit: 1, files: ["a"] }, "c.json:2:3: not valid JSON: comma expected."],
  ["{'limit': 1}", {}, 'need "double quotes"'],
  ["[]", {}, "the file is ignored: it must be an object"],
])("%j keeps what is valid and names the fault", async (text, value, problem) =>
  expect(await read(text)).toEqual({ value, problems: [expect.stringContaining(problem)] }),
);

test("what is no config file is refused", async () => {
  expect((await read(Buffer.from("\ufeff{}", "utf16le"))).problems[0]).toContain("Save it as UTF-8");
  expect((await read(" ".repeat(1_000_001))).problems[0]).toContain("over 1 MB");
  expect((await read("[".repeat(500_000))).problems[0]).toContain("nested too deeply");
  expect((await readConfig(folder, () => schema)).problems[0]).toContain("not a regular file");
});
