// agent-guidance and extra-context in a project that keeps instructions for three other tools.
import assert from "node:assert/strict";
import { createSandbox } from "../../test/rig/sandbox.ts";

const RULE = "Every route returns errors as problem+json.";
const route = (content: string) => ({ calls: [{ name: "write", arguments: { path: "api/orders.ts", content } }] });

const box = await createSandbox({
  extensions: ["agent-guidance", "extra-context"],
  script: [route("// first try\n"), route("// errors as problem+json\n"), "Done."],
  files: {
    "AGENTS.md": "Run the tests before you commit. Our terms are in @docs/glossary.md.\n",
    "CLAUDE.md": "Keep answers short. See also @AGENTS.md and @~/.ssh/config.\n",
    "CODEX.md": "Finish the task before you report.\n",
    "docs/glossary.md": "An order is a paid basket.\n",
    ".claude/rules/style.md": "Prefer small functions.\n",
    ".github/copilot-instructions.md": "Prefer small functions.\r\n",
    ".cursor/rules/api.mdc": `---\nglobs: api/**/*.ts\nalwaysApply: false\n---\n${RULE}\n`,
    "web/AGENTS.md": "Components are in PascalCase.\n",
    "~/.ssh/config": "Host made-up-secret\n",
  },
});
box.git("init");

try {
  console.log("\n== agent-guidance and extra-context: the right instructions, once ==");
  console.log("A project with files for Claude Code, Codex, Cursor and Copilot, and no config.\n");
  console.log(`> /pi-extra-context\n${(await box.run(["-p", "/pi-extra-context"])).stdout}`);

  await box.run(["-p", "Add the orders route."]);
  const [first, second, third] = box.model.requests;
  assert(first && second && third);
  assert(first.system.includes("Keep answers short") && !first.system.includes("made-up-secret"));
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
