// A running loop. It owns the state, which is written to disk and never read back, and acts on each decision.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@mariozechner/pi-coding-agent";
import { writeAtomically } from "@pi-slices/shared/atomic-write";
import { notify, writeStdout } from "@pi-slices/shared/output";
import { errorMessage, plainLine } from "@pi-slices/shared/text";
import { runCheck } from "./check.ts";
import { afterFailure, afterIteration, type Evidence, stopped, waitMs, withinBudget } from "./decide.ts";
import { fingerprint, MAX_WALKED_FILES, type Tree } from "./fingerprint.ts";
import { ending, formatDuration, iterationRow, shorten, widgetLines } from "./format.ts";
import { commitAll } from "./git.ts";
import { asNote, iterationPrompt, readAnswer } from "./prompt.ts";
import { costSince, loopMessage, priceWarning } from "./session.ts";
import type { LoopState, StopStatus } from "./state.ts";
import { appendLog, type LoopFiles, ownsTask } from "./store.ts";
import { readTask, type Task } from "./task.ts";
import { saveState } from "./trust.ts";

const SAVE_EVERY_MS = 30_000;

export interface LoopSetup {
  pi: ExtensionAPI;
  ctx: ExtensionContext;
  files: LoopFiles;
  state: LoopState;
  task: Task | undefined;
  gitRoot: string | undefined;
  unlock(): void;
}

export class Loop {
  readonly id: string;
  state: LoopState;
  /** Whether the model has just called `ralph_done`. */
  isHandingOver = false;

  private readonly setup: LoopSetup;
  private readonly tree: Tree;
  private readonly ended = new AbortController();
  private task: Task | undefined;
  private givenNote = "";
  private before: { files?: string; task?: string } = {};
  private counted: { entryId: string | null; at: number };
  private saved = { at: 0, cost: 0 };
  private ticker: NodeJS.Timeout | undefined;
  private activity: (() => string) | undefined;

  constructor(setup: LoopSetup) {
    const { ctx, files, gitRoot } = setup;
    this.setup = setup;
    this.id = files.id;
    this.state = setup.state;
    this.task = setup.task;
    this.counted = { entryId: ctx.sessionManager.getLeafId(), at: Date.now() };
    const ignored = [getAgentDir(), ctx.sessionManager.getSessionFile() ?? []].flat();
    this.tree = { root: gitRoot ?? ctx.cwd, isGit: gitRoot !== undefined, ignored };
  }

  get isActive(): boolean {
    return this.state.status === "active";
  }

  /** Takes the state of the files against which the coming iteration is judged. */
  async rememberTree(): Promise<void> {
    this.before = { files: await fingerprint(this.tree), task: this.task?.source };
  }

  start(): void {
    if (!this.before.files) {
      const size = `over ${MAX_WALKED_FILES.toLocaleString("en-US")} files and no git repository`;
      notify(this.setup.ctx, `This folder has ${size}, so the loop cannot tell when it is stuck.`, "warning");
    }
    this.save();
    this.ticker = setInterval(() => void this.guarded(() => this.tick()), 1000).unref();
  }

  /** A screen has the warning in the widget, since Pi clears its messages with the context. */
  warnIfUnpriced(): void {
    const { ctx } = this.setup;
    const warning = priceWarning(ctx, this.state);
    if (warning && ctx.mode !== "tui") notify(ctx, warning, "warning");
  }

  prompt() {
    return loopMessage(this.id, iterationPrompt(this.id, this.state, this.task));
  }

  ending(): string {
    return ending(this.id, this.state, this.task);
  }

  steer(text: string): void {
    this.state.steering.push(text);
    this.save();
  }

  /** The note is saved at once, so that it outlives a check that is cut off. */
  handOver(note = ""): void {
    this.isHandingOver = true;
    this.givenNote = asNote(note);
    this.state.note = this.givenNote || this.state.note;
  }

  /** Books what was spent since the last call. */
  private count(): void {
    const { ctx } = this.setup;
    const now = { entryId: ctx.sessionManager.getLeafId(), at: Date.now() };
    this.state.cost += costSince(ctx, this.counted.entryId);
    this.state.elapsedMs += Math.max(0, now.at - this.counted.at);
    this.counted = now;
  }

  /** Before a tool, which may run for long. */
  saveSpending(): void {
    this.count();
    if (this.state.cost !== this.saved.cost) this.save();
  }

  /** After a response and its tools, which may have changed the task and the state file alike. */
  finishTurn(): void {
    this.state.failuresInARow = 0;
    this.count();
    this.rereadTask();
    this.save();
  }

  /** A task in `.ralph/` is seldom tracked, so after a `git clean` the only copy is the one held here. */
  private rereadTask() {
    const { ctx, files } = this.setup;
    if (this.task && ownsTask(ctx.cwd, this.id, this.state) && !existsSync(files.task)) {
      writeAtomically(files.task, this.task.source);
      this.report(`put back ${this.state.taskFile}, which had been deleted`);
    }
    this.task = readTask(ctx.cwd, this.state, this.task);
  }

  enforceBudget(): void {
    this.count();
    const next = withinBudget(this.state);
    if (next.status !== "active") this.become(next);
  }

  /** Gathers the evidence, and moves to the next iteration or stops. An abort leaves the iteration unfinished. */
  async finishIteration(answer: string, cutShort?: string): Promise<void> {
    const { pi, ctx } = this.setup;
    const { until, checkTimeoutMs: timeoutMs, commit } = this.state;
    const signal = this.signal();
    const { task } = this;
    // Before the check, whose own files are no progress.
    const files = await fingerprint(this.tree);
    const evidence: Evidence = {
      ...readAnswer(answer, this.givenNote),
      cutShort,
      changed: !files || files !== this.before.files || task?.source !== this.before.task,
      allTicked: task !== undefined && !task.problem && task.total > 0 && task.done === task.total,
    };
    if (until) {
      const began = Date.now();
      this.show(() => `Running the check (${formatDuration(Date.now() - began)})`);
      evidence.check = await runCheck(pi, { command: until, cwd: ctx.cwd, timeoutMs, signal });
    }
    const hash = commit ? await this.commit(evidence, signal) : undefined;
    signal.throwIfAborted();

    this.count();
    this.rereadTask();
    this.report(iterationRow(this.state, this.task, evidence, hash));
    this.givenNote = "";
    this.activity = undefined;
    this.become(afterIteration(this.state, evidence));
    if (this.isActive) await this.rememberTree();
  }

  startOver(cause: string): void {
    this.state.cutShort = cause;
    this.report(`starting the iteration over: ${cause}`);
  }

  failed(failure: { message: string; curable: boolean }): void {
    this.count();
    this.become(afterFailure(this.state, failure));
    if (this.isActive) this.report(`waiting ${formatDuration(waitMs(this.state))} after: ${failure.message}`);
  }

  async waitOut(cause: string): Promise<void> {
    const end = Date.now() + waitMs(this.state);
    this.show(() => `Trying again in ${formatDuration(Math.max(0, end - Date.now()))} after: ${shorten(cause, 100)}`);
    await sleep(waitMs(this.state), undefined, { signal: this.signal() });
    this.show(undefined);
  }

  stop(status: StopStatus, reason: string): void {
    if (!this.isActive) return;
    this.count();
    this.become(stopped(this.state, status, reason));
  }

  /** Does `work` if the loop is active. A fault, such as a full disk, pauses the loop and names the cause. */
  async guarded<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
    if (!this.isActive) return undefined;
    const signal = this.setup.ctx.signal;
    try {
      return await work();
    } catch (error) {
      if (!signal?.aborted) this.stop("paused", errorMessage(error));
      return undefined;
    }
  }

  private signal(): AbortSignal {
    return AbortSignal.any([this.ended.signal, this.setup.ctx.signal ?? []].flat());
  }

  private async commit(evidence: Evidence, signal: AbortSignal) {
    const subject = `ralph ${this.id}: iteration ${this.state.iteration}`;
    const body = [plainLine(evidence.note), evidence.check && `The check ${evidence.check.summary}.`];
    this.show(() => "Committing");
    try {
      return await commitAll(this.tree.root, [subject, ...body].filter(Boolean).join("\n\n"), signal);
    } catch (error) {
      evidence.commitError = shorten(errorMessage(error), 4000);
      return undefined;
    }
  }

  private tick() {
    const { ctx } = this.setup;
    this.count();
    // Cost is judged at the end of a response, which may yet complete the loop. Time cannot wait for one.
    if (this.state.elapsedMs >= (this.state.maxTimeMs ?? Infinity)) {
      this.enforceBudget();
      ctx.abort();
    } else if (Date.now() - this.saved.at > SAVE_EVERY_MS) this.save();
    else if (ctx.mode === "tui") this.draw();
  }

  private become(state: LoopState) {
    this.state = state;
    if (this.isActive) return this.save();
    if (state.status === "completed") state.completedAt = new Date().toISOString();
    clearInterval(this.ticker);
    this.ended.abort();
    this.draw();
    try {
      this.save();
      appendLog(this.setup.files, plainLine(`${state.status}: ${state.reason}`));
    } catch (error) {
      notify(this.setup.ctx, `Could not record the end of loop ${this.id}: ${errorMessage(error)}`, "error");
    }
    this.setup.unlock();
  }

  private save() {
    saveState(this.setup.files, this.state);
    this.draw();
    this.saved = { at: Date.now(), cost: this.state.cost };
  }

  private report(line: string) {
    const { ctx, files } = this.setup;
    appendLog(files, line);
    if (ctx.mode === "print") void writeStdout(`${line}\n`);
    else if (ctx.mode !== "tui") notify(ctx, line);
  }

  private show(activity: (() => string) | undefined) {
    this.activity = activity;
    this.draw();
  }

  private draw() {
    const { ctx } = this.setup;
    const notices = [priceWarning(ctx, this.state), this.activity?.() ?? ""];
    ctx.ui.setWidget("ralph-loop", this.isActive ? widgetLines(this.id, this.state, this.task, notices) : undefined);
  }
}
