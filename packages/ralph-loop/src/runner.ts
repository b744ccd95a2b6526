// The one loop that this Pi session may run at a time.
import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { notify } from "@pi-slices/shared/output";
import { errorMessage } from "@pi-slices/shared/text";
import { stopped } from "./decide.ts";
import { afterManualCompaction, drive } from "./drive.ts";
import { terms } from "./format.ts";
import { gitRoot } from "./git.ts";
import { type Launch, resume } from "./launch.ts";
import { lock } from "./lock.ts";
import { Loop } from "./loop.ts";
import { clearIdleContext, lastLoopName } from "./session.ts";
import { appendLog, findLoop, loopFolder } from "./store.ts";
import { readTask } from "./task.ts";
import { readOwnCopy, saveState } from "./trust.ts";

export class Runner {
  loop: Loop | undefined;
  private readonly pi: ExtensionAPI;

  constructor(pi: ExtensionAPI) {
    this.pi = pi;
    // Unheard, the error of a pipe whose reader has gone would kill Pi in mid-iteration.
    if (!process.stdout.isTTY) process.stdout.on("error", () => this.loop?.stop("paused", "its output was closed"));
  }

  assertNoLoop(): void {
    if (this.loop) throw new Error(`Loop ${this.loop.id} is running in this session. It must stop first.`);
  }

  /** Resolves once the loop is under way. The model starts one in mid-turn, the user while Pi is idle. */
  async run(ctx: ExtensionContext, { files, prepare }: Launch, by: "user" | "model"): Promise<void> {
    const { pi } = this;
    const assertReady = () => {
      this.assertNoLoop();
      if (by === "user" && !ctx.isIdle()) throw new Error("Pi is busy. Let it finish, or press Esc, and try again.");
    };
    assertReady();
    if (!ctx.model) throw new Error("There is no model to run the loop. Choose one with /login or /model.");
    const unlock = await lock(files);
    let loop: Loop;
    try {
      const root = await gitRoot(ctx.cwd);
      const state = await prepare(root);
      loop = new Loop({ pi, ctx, files, state, task: readTask(ctx.cwd, state), gitRoot: root, unlock });
      await loop.rememberTree();
      // Much may have happened while a question was open.
      assertReady();
      appendLog(files, `running: ${terms(state).replaceAll("\n", " · ")}`);
      loop.start();
    } catch (error) {
      unlock();
      throw error;
    }

    this.loop = loop;
    drive(pi, loop, by === "model", (interrupted) => {
      this.loop = undefined;
      if (interrupted) afterManualCompaction(pi, (later) => void this.resumeWhenIdle(later, resume(later, files, {})));
    });
    loop.warnIfUnpriced();
    if (by === "model") return;
    if (loop.state.context === "fresh") clearIdleContext(ctx);
    pi.sendMessage(loop.prompt(), { triggerTurn: true });
  }

  /** Stops the running loop, which then says so itself. */
  stop(ctx: ExtensionContext, status: "paused" | "stopped"): void {
    if (!this.loop) throw new Error("No loop is running in this session.");
    this.loop.stop(status, "you asked for it");
    ctx.abort();
  }

  /** Ends the running loop or, after Esc, the one that this session paused. */
  async end(ctx: ExtensionContext): Promise<string | void> {
    const id = this.loop ? undefined : lastLoopName(ctx);
    if (!id) return this.stop(ctx, "stopped");
    const files = findLoop(loopFolder(ctx.cwd), id);
    const unlock = await lock(files);
    try {
      const state = readOwnCopy(files);
      if (files.problem) throw new Error(files.problem);
      if (!state || state.status === "completed") return this.stop(ctx, "stopped");
      saveState(files, stopped(state, "stopped", "you asked for it"));
      return `Loop ${id} stopped.`;
    } finally {
      unlock();
    }
  }

  private async resumeWhenIdle(ctx: ExtensionContext, launch: Launch) {
    try {
      while (!ctx.isIdle()) await sleep(50);
    } catch {
      return; // The session has ended, and its context with it.
    }
    await this.run(ctx, launch, "user").catch((error: unknown) => notify(ctx, errorMessage(error), "error"));
  }
}
