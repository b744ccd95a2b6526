import { rmSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createSandbox } from "../../../test/rig/sandbox.ts";
import { passageOf, reviewMessage } from "../src/comment.ts";
import { readDocument } from "../src/document.ts";
import { numberLines } from "../src/lines.ts";
import { Project } from "../src/project.ts";
import { findTarget } from "../src/target.ts";
import { entryAt, inTreeOrder } from "../src/tree.ts";

async function load(root) {
  const project = new Project(root);
  await project.refresh();
  return project;
}

const summary = ({ changes }) =>
  changes.files.map(({ path }) =>
    [changes.changes.get(path).status, path, ...Object.values(changes.counts.get(path) ?? {})].join(" "),
  );

test("git's states: no commit yet, renames, conflicts, and a user's settings", async () => {
  const box = await createSandbox({ files: { "d/old": "a\nb\nc\nd\n", both: "base\n", "-x\ty\n": "1\n" } });
  box.git("init");
  for (const setting of [
    "color.ui=always",
    "diff.external=false",
    "diff.noprefix=true",
    "status.showUntrackedFiles=no",
  ]) {
    box.git("config", ...setting.split("="));
  }
  box.git("add", "d", "both");
  expect(summary(await load(box.project))).toEqual(["A d/old 4 0", "? -x\ty\n 1 0", "A both 1 0"]);
  box.git("add", ".");
  box.git("commit", "-m", "Start");
  for (const [branch, ...switching] of [["side", "-c"], ["main"]]) {
    box.git("switch", "-q", ...switching, branch);
    box.write({ both: `${branch}\n` });
    box.git("commit", "-am", branch);
  }
  expect(() => box.git("merge", "side")).toThrow("merge");
  box.git("mv", "d/old", "d/new");
  box.write({ "d/new": "a\nb\nc\nd\ne\n", "-x\ty\n": "2\n" });
  const project = await load(box.project);
  expect(summary(project)).toEqual(["R d/new 1 0", "M -x\ty\n 1 1", "U both 4 0"]);
  expect((await readDocument(project, "d/new")).diff.map(({ sign }) => sign).join("")).toBe("@   +");
  expect(summary(await load(box.path("d")))).toEqual(["R new 1 0"]);

  rmSync(box.path("d"), { recursive: true });
  await project.refresh();
  expect(project.entriesIn("").map(({ name }) => name)).toContain("d");
  box.write({ ".git/index": "damaged" });
  expect((await load(box.project)).problem).toContain("index");
});

test("every line of a diff has its number in the old or the new file", async () => {
  const box = await createSandbox();
  const before = Array.from({ length: 40 }, (_, index) => (index % 7 ? `-- old ${index}` : ""));
  box.write({ file: `\ufeff${before.join("\r\n")}` });
  box.git("init");
  box.git("add", ".");
  box.git("commit", "-m", "Start");
  const edits = fc.array(fc.tuple(fc.nat(39), fc.nat(3), fc.subarray(["++ new", "@@ -1 +1 @@", "diff --git", "\\ x"])));
  await fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const after = [...before];
      for (const [at, removed, added] of changes) after.splice(at, removed, ...added);
      box.write({ file: `\ufeff${after.join("\r\n")}` });
      const { diff } = await readDocument(await load(box.project), "file");
      for (const { sign, text, number, oldNumber } of diff) {
        if (sign !== "@") expect(text).toBe(sign === "-" ? before[oldNumber - 1] : after[number - 1]);
      }
    }),
    { numRuns: 25 },
  );
});

test("Markdown that would take seconds to lay out is shown as source", async () => {
  const box = await createSandbox({ files: { "dense.md": "*a ".repeat(5000), "LIST.MD": "- *a*\n".repeat(5000) } });
  const project = await load(box.project);
  expect((await readDocument(project, "dense.md")).markdown).toBeUndefined();
  expect((await readDocument(project, "LIST.MD")).markdown).toContain("- *a*");
});

test("the tree has folders first, and names in natural order", () => {
  const order = ["a/b/z", "a/x", "a-b/x", "B/x", "a.txt", "File2", "file10"];
  const sorted = order.toReversed().map((path) => entryAt(path, false));
  expect(sorted.sort(inTreeOrder).map(({ path }) => path)).toEqual(order);
});

test("a path is read as people type it", async () => {
  const box = await createSandbox({ files: { "a b/c.ts": "", "@scope/x": "", "odd:1": "", "~/other/y": "" } });
  for (const typed of ["a b/c.ts", ' "a b/c.ts" ', "@'a b/c.ts'", "a\\ b/c.ts", box.path("a b/c.ts")]) {
    expect(findTarget(typed, box.project)).toEqual({ root: box.project, file: "a b/c.ts" });
  }
  expect(findTarget("a b/c.ts:12:3", box.project).line).toBe(12);
  expect(findTarget("odd:1", box.project)).toEqual({ root: box.project, file: "odd:1" });
  expect(findTarget("@scope", box.project)).toEqual({ root: box.path("@scope") });
  expect(findTarget("../other/y", box.project)).toEqual({ root: box.path("~/other"), file: "y" });
});

test("a quote cannot end its fence, drive the terminal or fill the context", () => {
  const lines = numberLines(["```", "\x1b[2J", "x".repeat(700), ...Array(500).fill("y")], () => " ");
  const message = reviewMessage([{ ...passageOf("/elsewhere/f", lines, false), id: "", text: "Hm" }], "/project");
  expect(message).toContain(`/elsewhere/f:1-503\n\`\`\`\`\n\`\`\`\n␛[2J\n${"x".repeat(700)}\ny\n`);
  expect(message).toMatch(/\n(y\n){56}\[the rest is not quoted\]\n````\nHm$/);
});
