// The three ways into a loop: the user starts one, the model starts one, or the user resumes one.
// Each runs with the loop locked, and gives the state to run from or throws a refusal.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { parse, resolve } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { writeAtomically } from "@pi-slices/shared/atomic-write";
import { notify } from "@pi-slices/shared/output";
import { count } from "@pi-slices/shared/text";
import { EXIT_CODES, resumed } from "./decide.ts";
import { ending, position, resumeCommand, terms } from "./format.ts";
import { assertCanCommit } from "./git.ts";
import { type Options, readOptions } from "./options.ts";
import { typedSinceStop } from "./session.ts";
import { type LoopState, newState } from "./state.ts";
import { checkName, isInside, listLoops, type LoopFiles, loopFiles, loopFolder, readLoop } from "./store.ts";
import { isUnfilled, MAX_TASK_BYTES, readTask, readText, TEMPLATE } from "./task.ts";
import { readOwnCopy, unapproved } from "./trust.ts";

export interface Launch {
  files: LoopFiles;
  prepare(gitRoot: string | undefined): Promise<LoopState>;
}

export interface ModelRequest {
  name: string;
  taskContent: string;
  maxIterations?: number;
  itemsPerIteration?: number;
  reflectEvery?: number;
  until?: string;
}

const isOver = (state?: LoopState) => state?.status === "completed" || state?.status === "stopped";

function assertNameIsFree(files: LoopFiles) {
  const { id, saved, problem } = readLoop(files);
  if (problem) throw new Error(`${problem} Repair it, or delete it with /ralph cancel ${id}`);
  if (!saved || isOver(saved)) return;
  const choices = `Go on with ${resumeCommand(id)}, or first drop its progress with /ralph cancel ${id}`;
  throw new Error(`Loop ${id} is unfinished, at ${position(saved)}. ${choices}`);
}

function leadsOutside(cwd: string, gitRoot: string | undefined, taskFile: string): boolean {
  const path = resolve(cwd, taskFile);
  return !isInside(realpathSync(gitRoot ?? cwd), existsSync(path) ? realpathSync(path) : path);
}

function locateTask(cwd: string, target: string) {
  const typed = target.replace(/^@/, "").replace(/^~(?=\/)/, homedir());
  if (!/[\\/]|\.(?:md|markdown|txt|json)$/i.test(typed)) {
    return { id: checkName(typed), taskFile: `.ralph/${typed}.md`, isPath: false };
  }
  const { name, dir } = parse(typed);
  const id = name.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-").replace(/^-+/, "");
  const isInRalph = !dir && !existsSync(resolve(cwd, typed)) && existsSync(resolve(cwd, ".ralph", typed));
  return { id: id.slice(0, 60) || "task", taskFile: isInRalph ? `.ralph/${typed}` : typed, isPath: true };
}

function launchNew(files: LoopFiles, state: LoopState, checkTask?: (gitRoot?: string) => unknown): Launch {
  return {
    files,
    async prepare(gitRoot) {
      assertNameIsFree(files);
      await checkTask?.(gitRoot);
      if (state.commit) await assertCanCommit(gitRoot, true);
      return state;
    },
  };
}

export function startTask({ cwd }: ExtensionContext, target: string, options: Options): Launch {
  const { id, taskFile, isPath } = locateTask(cwd, target);
  const files = loopFiles(loopFolder(cwd), id);
  const state = { ...newState(id, taskFile), ...options };
  return launchNew(files, state, (gitRoot) => {
    const path = resolve(cwd, taskFile);
    if (!isPath && !existsSync(path)) writeAtomically(path, TEMPLATE);
    if (isInside(gitRoot ?? cwd, path) && leadsOutside(cwd, gitRoot, taskFile)) {
      throw new Error(`${taskFile} leads outside the project, to ${realpathSync(path)}. To use that, give that path.`);
    }
    if (isUnfilled(readTask(cwd, state)?.source ?? "")) {
      throw new NotStarted(`${taskFile} is a template for your task. Fill it in, then run this command again.`, 1);
    }
  });
}

export function startUntil({ cwd }: ExtensionContext, options: Options): Launch {
  const folder = loopFolder(cwd);
  const taken = listLoops(folder).flatMap(({ id, saved }) => (isOver(saved) && !saved?.taskFile ? [] : id));
  let id = "until";
  for (let suffix = 2; taken.includes(id); suffix++) id = `until-${suffix}`;
  return launchNew(loopFiles(folder, id), { ...newState(id, ""), ...options });
}

export function startForModel(ctx: ExtensionContext, request: ModelRequest, signal?: AbortSignal): Launch {
  const { name, taskContent, maxIterations, itemsPerIteration, reflectEvery, until } = request;
  const files = loopFiles(loopFolder(ctx.cwd), checkName(name));
  const given = Object.entries({
    "max-iterations": maxIterations,
    "items-per-iteration": itemsPerIteration,
    "reflect-every": reflectEvery,
    until: until || undefined,
  });
  const flags = new Map(given.flatMap(([flag, value]) => (value === undefined ? [] : [[flag, String(value)]])));
  const state = { ...newState(name, `.ralph/${name}.md`), ...readOptions(flags) };
  return launchNew(files, state, async () => {
    if (isUnfilled(taskContent) || Buffer.byteLength(taskContent) > MAX_TASK_BYTES) {
      throw new Error(`taskContent must hold the task, in at most ${MAX_TASK_BYTES} bytes.`);
    }
    const existing = existsSync(files.task) ? readText(files.task, MAX_TASK_BYTES) : "";
    if (!isUnfilled(existing) && existing.trim() !== taskContent.trim()) {
      throw new Error(`${state.taskFile} already holds another task. Choose another name.`);
    }
    if (state.until && !ctx.hasUI) throw new Error("Nobody is here to approve the check. Leave out `until`.");
    if (ctx.hasUI && !(await ctx.ui.confirm(`Start the loop ${name}?`, terms(state), { signal }))) {
      throw new Error("The user declined to start the loop.");
    }
    writeAtomically(files.task, taskContent);
  });
}

export function resume(ctx: ExtensionContext, files: LoopFiles, options: Options): Launch {
  async function prepare(gitRoot: string | undefined) {
    const { id, saved, problem } = readLoop(files);
    if (!saved) throw new Error(`${problem} Repair it, or delete it with /ralph cancel ${id}`);
    const own = readOwnCopy(files);
    // A loop that crashed never wrote over the edits that were made to its state file as it ran.
    const before = own?.status === "active" ? own : saved;
    if (terms(before) !== terms(saved)) notify(ctx, `Edits made to ${files.state} during the loop are ignored.`);
    if (before.status === "completed") throw new NotStarted(`Loop ${id} is completed already.`, 0);

    const typed = before.status === "active" ? [] : typedSinceStop(ctx, id);
    const state = resumed({ ...before, ...options, steering: [...before.steering, ...typed] });
    if (state.status !== "active") throw new NotStarted(ending(id, state), EXIT_CODES[state.status]);
    if (!state.taskFile && !state.until) throw new Error(`Loop ${id} has no task and no check. Give it --until.`);

    const wishes = unapproved(state, own, options, leadsOutside(ctx.cwd, gitRoot, state.taskFile));
    const question = `Loop ${id} would ${wishes.join(" and ")}, which you have not approved.`;
    if (wishes.length > 0 && !(await ctx.ui.confirm(`${question} Resume it?`, terms(state)))) {
      const how = "To approve, resume it in a terminal, or give --until or --commit yourself.";
      throw new Error(ctx.hasUI ? `Loop ${id} was not resumed.` : `${question}\n${terms(state)}\n${how}`);
    }
    // The changes of an interrupted iteration are the loop's own.
    if (state.commit) await assertCanCommit(gitRoot, !(before.commit && own?.commit));
    if (typed.length > 0) notify(ctx, `The loop keeps ${count(typed.length, "message")} typed since it stopped.`);
    return state;
  }
  return { files, prepare };
}

/** No loop runs, though nothing is wrong. */
export class NotStarted extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number) {
    super(message);
    this.exitCode = exitCode;
  }
}
