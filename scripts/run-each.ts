import { spawnSync } from "node:child_process";
import { globSync } from "node:fs";
import { REPOSITORY } from "../test/rig/sandbox.ts";

/** Runs each matching script in a process of its own. Words on the command line pick scripts by their path. */
export function runEach(patterns: string[], announce: (script: string) => void = () => {}): void {
  const words = process.argv.slice(2);
  const all = globSync(patterns, { cwd: REPOSITORY }).sort();
  const picked = all.filter((script) => words.length === 0 || words.some((word) => script.includes(word)));
  if (picked.length === 0) {
    console.error(`Nothing matches "${words.join(" ")}". There are:\n${all.join("\n")}`);
    process.exitCode = 1;
  }
  for (const script of picked) {
    announce(script);
    if (spawnSync(process.execPath, [script], { cwd: REPOSITORY, stdio: "inherit" }).status !== 0) process.exitCode = 1;
  }
}
