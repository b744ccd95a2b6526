// The packages of this repository as a release sees them, and the programs that a release runs.
import { spawnSync, type SpawnSyncOptions } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");

export interface Package {
  folder: string;
  name: string;
  version: string;
  tag: string;
}

export const shortName = (name: string) => name.replace("@pi-slices/", "");

export function readPackage(folder: string): Package {
  const { name, version }: Package = JSON.parse(readFileSync(join(ROOT, folder, "package.json"), "utf8"));
  return { folder, name, version, tag: `${shortName(name)}/v${version}` };
}

/** In the order of publishing: `shared` before what needs it, and the whole set last. */
export function readPackages(): Package[] {
  return ["shared", ...globSync("packages/*", { cwd: ROOT }).sort(), "."].map(readPackage);
}

export function stop(message: string): never {
  console.error(message);
  process.exit(1);
}

export function attempt(command: string, args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd: ROOT, ...options, encoding: "utf8" });
  return { ok: status === 0, stdout: stdout ?? "", problem: error?.message ?? `${stdout ?? ""}${stderr ?? ""}`.trim() };
}

export function run(command: string, args: string[], options?: SpawnSyncOptions): string {
  const { ok, stdout, problem } = attempt(command, args, options);
  if (!ok) stop(`\`${command} ${args.join(" ")}\` failed.\n${problem}`);
  return stdout.trimEnd();
}

export const hasTag = (tag: string) => run("git", ["tag", "--list", tag]) !== "";

export function refuseDirtyTree(pathspecs: string[] = []): void {
  const changes = run("git", ["status", "--porcelain", "--untracked-files=normal", "--", ...pathspecs]);
  if (changes) stop(`The working tree has uncommitted changes. Commit or stash them first:\n${changes}`);
}
