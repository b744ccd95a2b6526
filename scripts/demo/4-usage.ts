// Two projects and a fork, and what /usage makes of them.
import assert from "node:assert/strict";
import { createSandbox } from "../../test/rig/sandbox.ts";

console.log("\n== /usage: what the sessions cost ==");
const box = await createSandbox({
  extensions: ["usage"],
  files: { "~/shop/README.md": "", "~/blog/README.md": "" },
  script: () => ({ text: "Done.", usage: { input: 50_000, output: 2000 } }),
});
try {
  await box.run(["-p", "Fix the checkout", "Add a test"], { cwd: "~/shop" });
  const parent = box.sessions()[0]?.file ?? "";
  await box.run(["--fork", parent, "--name", "Another way", "-p", "Try it another way"], { cwd: "~/shop" });
  await box.run(["--model", "gpt-scripted", "-p", "Draft a post"], { cwd: "~/blog" });
  console.log(
    "Pi gave four answers of $0.18 each, in two projects. One session is a fork, with copies of two answers.",
  );

  console.log('\n$ pi -p "/usage --by session"');
  console.log((await box.run(["-p", "/usage --by session"])).stdout);
  const { total } = JSON.parse((await box.run(["-p", "/usage --json"])).stdout);
  assert.deepEqual([total.messages, total.cost], [4, 0.72]);
  console.log(`With --json, total.cost is ${total.cost}: what the fork copied counts once.`);
} finally {
  await box.dispose();
}
