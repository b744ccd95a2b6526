// From Enter on /import-session, in a Pi that has not opened it yet, to its first rows, against a stat of each log.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { compare, reportRatio } from "../../../test/rig/measure.ts";
import { createSandbox } from "../../../test/rig/sandbox.ts";
import { KEYS } from "../../../test/rig/terminal.ts";
import { makeLog } from "./logs.ts";

const STAT = `const start = performance.now();
for (const root of process.argv.slice(1)) {
  for (const name of fs.readdirSync(root, { recursive: true })) fs.statSync(path.join(root, name));
}
console.log(performance.now() - start);`;

const box = await createSandbox({ extensions: ["import-cc-codex"] });
const claudeFolder = `~/.claude/projects/${box.project.replace(/[^A-Za-z0-9]/g, "-")}`;
const [claudeLog, codexLog] = [makeLog("claude", 100_000, box.project), makeLog("codex", 100_000, box.project)];
for (let n = 0; n < 2500; n++) {
  box.write({
    [`${claudeFolder}/${randomUUID()}.jsonl`]: claudeLog,
    [`~/.codex/sessions/2026/01/${10 + (n % 20)}/rollout-2026-01-10T00-00-00-${randomUUID()}.jsonl`]: codexLog,
  });
}

async function timeToFirstRows() {
  const terminal = await box.terminal();
  terminal.write("/import-session ");
  // About as long as a person takes to type it.
  await sleep(1000);
  const start = performance.now();
  terminal.write(KEYS.enter);
  while (!terminal.output().includes("Explain file number 0")) await sleep(1);
  const elapsed = performance.now() - start;
  await terminal.kill();
  return elapsed;
}

const roots = [box.path("~/.claude"), box.path("~/.codex")];
const { ours, baseline, ratio } = await compare(9, timeToFirstRows, () =>
  Number(execFileSync(process.execPath, ["-e", STAT, ...roots])),
);
reportRatio(
  "first rows of 5,000 logs, against stat",
  ratio,
  3,
  `${ours.toFixed(0)} ms against ${baseline.toFixed(0)} ms`,
);
await box.dispose();
