// A short loop on examples/loop. The model claims to be done too early, and the real test sends it back to work.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import type { Reply } from "../../test/rig/model.ts";
import { createSandbox } from "../../test/rig/sandbox.ts";

const CHECK = import.meta.resolve("../../examples/loop/check.mjs");

const write = (expression: string) => ({
  name: "write",
  arguments: { path: "slug.mjs", content: `export const slug = (title) => ${expression};\n` },
});
const tick = (item: string) => ({
  name: "edit",
  arguments: { path: "task.md", edits: [{ oldText: `[ ] ${item}`, newText: `[x] ${item}` }] },
});
const done = (note: string) => ({ name: "ralph_done", arguments: { note } });

const withoutAccents = String.raw`title.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase()`;
const script: (Reply | string)[] = [
  { calls: [write(`title.toLowerCase().split(" ").join("-")`), tick("Lower"), done("Accents are next.")] },
  { calls: [write(`${withoutAccents}.split(" ").join("-")`), tick("Accents")] },
  "All done!\n<promise>COMPLETE</promise>",
  { calls: [write(String.raw`${withoutAccents}.match(/\w+/g).join("-")`), done("Dropped punctuation.")] },
];

console.log("\n== ralph-loop: work until a real test passes ==");
const box = await createSandbox({ extensions: ["ralph-loop"], script });
try {
  cpSync(new URL(".", CHECK), box.project, { recursive: true });
  const command = "/ralph start task.md --until 'node check.mjs' --max-cost 1";
  console.log(`$ pi -p "${command}"`);
  const { code, stdout, stderr } = await box.run(["-p", command]);
  console.log(`${stdout}${stderr}(exit ${code})`);

  const last = box.model.requests.at(-1);
  const failure = /^slug\(.*/m.exec(last?.last ?? "")?.[0];
  assert.equal(code, 0);
  assert.ok(failure && last && !last.conversation.includes("normalize"));
  console.log("\nIn iteration 2 the model ticked the last box and declared the work complete. The test disagreed.");
  console.log(`Iteration 3 began in a cleared context, with the test's words:\n  ${failure}`);
} finally {
  await box.dispose();
}
