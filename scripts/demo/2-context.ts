// agent-guidance and extra-context in a project that keeps instructions for four other tools.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { createSandbox, REPOSITORY } from "../../test/rig/sandbox.ts";

const RULE = "Every route returns errors as problem+json.";
const route = (content: string) => ({ calls: [{ name: "write", arguments: { path: "api/orders.ts", content } }] });

const box = await createSandbox({
  extensions: ["agent-guidance", "extra-context"],
  script: [route("// first try\n"), route("// errors as problem+json\n"), "Done."],
  files: { "CLAUDE.local.md": "See also @~/diary.md.\n", "~/diary.md": "A made-up secret.\n" },
});
cpSync(`${REPOSITORY}/examples/context`, box.project, { recursive: true });
box.git("init");

try {
  console.log("\n== agent-guidance and extra-context: the right instructions, once ==");
  console.log("The project in examples/context has files for Claude Code, Codex, Cursor and Copilot.\n");
  console.log(`> /pi-extra-context\n${(await box.run(["-p", "/pi-extra-context"])).stdout}`);

  await box.run(["-p", "Add the orders route."]);
  const [first, second, third] = box.model.requests;
  assert(first && second && third);
  assert(first.system.includes("Keep answers short") && !first.system.includes("made-up secret"));
  assert(second.last.includes(RULE) && third.system === first.system);
  assert.equal(box.read("api/orders.ts"), "// errors as problem+json\n");
  console.log(`The model tries to write api/orders.ts, and is told:\n${second.last.replace(/^/gm, "  | ")}`);
  console.log("Its second try went through, and the system prompt never changed.\n");

  const { stdout } = await box.run(["--model", "gpt-scripted", "-p", "/guidance"]);
  assert.match(stdout, /CODEX\.md +for OpenAI models/);
  console.log(`> /guidance, with another model\n${stdout.trimEnd()}`);
} finally {
  await box.dispose();
}
