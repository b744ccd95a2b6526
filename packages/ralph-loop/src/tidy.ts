// Archiving and deleting. Only the files of a loop are touched, whatever else `.ralph/` holds.
import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { count, plainLine } from "@pi-slices/shared/text";
import { lock } from "./lock.ts";
import { listLoops, loopFiles, loopFolder, ownsTask, type StoredLoop } from "./store.ts";
import { forgetOwnCopy } from "./trust.ts";

/** Drafts of the state file, left by a Pi that was killed as it saved. */
function drafts({ state }: StoredLoop): string[] {
  const isDraft = (name: string) => name.replace(/\.[\da-f-]{36}\.tmp$/, "\0") === `${basename(state)}\0`;
  return readdirSync(dirname(state)).flatMap((name) => (isDraft(name) ? join(dirname(state), name) : []));
}

async function whileLocked<Result>(loops: StoredLoop[], work: () => Result | Promise<Result>): Promise<Result> {
  const unlocks: (() => void)[] = [];
  try {
    for (const loop of loops) unlocks.push(await lock(loop));
    return await work();
  } finally {
    for (const unlock of unlocks) unlock();
  }
}

export function archive({ cwd }: ExtensionContext, loop: StoredLoop): Promise<string> {
  if (loop.problem) throw new Error(loop.problem);
  return whileLocked([loop], () => {
    const folder = loopFolder(cwd, true);
    let target = loopFiles(folder, loop.id);
    for (let suffix = 2; [target.state, target.log, target.task].some(existsSync); suffix++) {
      target = loopFiles(folder, `${loop.id}-${suffix}`);
    }
    mkdirSync(folder, { recursive: true });
    if (ownsTask(cwd, loop.id, loop.saved) && existsSync(loop.task)) renameSync(loop.task, target.task);
    if (existsSync(loop.log)) renameSync(loop.log, target.log);
    renameSync(loop.state, target.state);
    forgetOwnCopy(loop);
    return `Moved loop ${loop.id} to ${relative(cwd, target.state)}.`;
  });
}

export function remove(ctx: ExtensionContext, loops: StoredLoop[], how: { tasks: boolean; confirmed: boolean }) {
  return whileLocked(loops, async () => {
    const archiveFolder = join(loopFolder(ctx.cwd), "archive");
    const goesWithTask = (loop: StoredLoop) =>
      dirname(loop.state) === archiveFolder || ownsTask(ctx.cwd, loop.id, loop.saved);
    const paths = loops
      .flatMap((loop) => [how.tasks && goesWithTask(loop) ? loop.task : [], loop.log, drafts(loop), loop.state].flat())
      .filter(existsSync);
    if (paths.length === 0) return "There is nothing to delete.";
    const names = paths.map((path) => plainLine(relative(ctx.cwd, path))).join(", ");
    const what = count(paths.length, "file");
    if (!how.confirmed && !ctx.hasUI) throw new Error(`This would delete ${what}: ${names}. Add --yes to do so.`);
    if (!how.confirmed && !(await ctx.ui.confirm(`Delete ${what}?`, names))) return "Nothing was deleted.";
    for (const path of paths) rmSync(path, { force: true });
    loops.forEach(forgetOwnCopy);
    return `Deleted ${what}: ${names}.`;
  });
}

export async function nuke(ctx: ExtensionContext, confirmed: boolean): Promise<string> {
  const folders = [loopFolder(ctx.cwd, true), loopFolder(ctx.cwd)];
  const loops = folders.flatMap(listLoops);
  const readable = loops.filter(({ saved }) => saved);
  const report = await remove(ctx, readable, { tasks: true, confirmed });
  for (const folder of folders) if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  return [report, ...loops.flatMap(({ problem }) => problem ?? [])].join("\n");
}
