// A Claude Code conversation goes on in Pi, with a model of another maker.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createSandbox, REPOSITORY } from "../../test/rig/sandbox.ts";

const box = await createSandbox({
  extensions: ["import-cc-codex"],
  script: ["I will add a test for an order of exactly 50 euros."],
});
const log = readFileSync(`${REPOSITORY}/examples/import/claude.jsonl`, "utf8").replaceAll("/srv/shop", box.project);
box.write({ [`~/.claude/projects/${box.project.replace(/[^A-Za-z0-9]/g, "-")}/sample.jsonl`]: log });

try {
  console.log("\n== import-cc-codex: go on where Claude Code stopped ==");
  console.log("examples/import/claude.jsonl is a made-up log, with a rewound turn and a password in it.\n");
  console.log('$ pi --import latest --model gpt-scripted -p "What is left?"');
  const { stdout, stderr } = await box.run(["--import", "latest", "--model", "gpt-scripted", "-p", "What is left?"]);
  console.log(stderr + stdout);

  const [request] = box.model.requests;
  assert(request?.conversation.includes("Fix the comparison."));
  assert.doesNotMatch(request?.conversation ?? "", /made-up-pw|49\.99/);
  console.log("The model was sent the live branch, under Pi's tool names, without the password:");
  for (const { role, text, calls } of request?.messages ?? []) {
    const lines = [...text.split("\n"), ...calls.map((call) => `${call.name} ${JSON.stringify(call.arguments)}`)];
    for (const line of lines.filter(Boolean)) console.log(`  ${role.padEnd(9)} | ${line.replace(box.project, ".")}`);
  }
} finally {
  await box.dispose();
}
