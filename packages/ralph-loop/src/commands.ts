// Hands each command and tool call to the code that carries it out, and shows the outcome.
import { existsSync, readdirSync } from "node:fs";
import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { notify, writeStdout } from "@pi-slices/shared/output";
import { errorMessage, plainText } from "@pi-slices/shared/text";
import { completions, HELP, parseSubcommand } from "./help.ts";
import * as launch from "./launch.ts";
import { parseUntil, readOptions } from "./options.ts";
import { describeAll, describeOne } from "./overview.ts";
import { Runner } from "./runner.ts";
import { lastLoopName } from "./session.ts";
import { findLoop, listLoops, loopFolder } from "./store.ts";
import { archive, nuke, remove } from "./tidy.ts";

/** This session's loop, or else the only unfinished one. */
function loopToResume(folder: string, ownId: string | undefined) {
  const unfinished = listLoops(folder).filter(({ saved }) => saved?.status !== "completed");
  const own = unfinished.find(({ id }) => id === ownId);
  const [loop, ...others] = own ? [own] : unfinished;
  if (!loop) throw new Error("There is no loop to resume.");
  if (others.length > 0) throw new Error(`Say which loop: ${[loop, ...others].map(({ id }) => id).join(", ")}.`);
  return loop;
}

function namesFor(cwd: string, subcommand: string): string[] {
  const folder = loopFolder(cwd);
  if (subcommand !== "start") return listLoops(folder).map(({ id }) => id);
  return existsSync(folder) ? readdirSync(folder).flatMap((name) => /^(.+)\.md$/.exec(name)?.[1] ?? []) : [];
}

async function run(runner: Runner, ctx: ExtensionCommandContext, how: launch.Launch) {
  await runner.run(ctx, how, "user");
  if (!ctx.hasUI) await ctx.waitForIdle();
}

/** Gives the text to show, if any. */
async function subcommand(runner: Runner, line: string, ctx: ExtensionCommandContext): Promise<string | void> {
  const { name, operand, flags } = parseSubcommand(line);
  if (name === "help") return HELP;
  const folder = loopFolder(ctx.cwd);
  const named = () => findLoop(folder, operand);
  const notRunningHere = () => {
    if (named().id === runner.loop?.id) runner.assertNoLoop();
    return named();
  };
  const all = async () => (await describeAll(folder, runner.loop)) || "There are no loops here. See /ralph help.";
  const confirmed = flags.has("yes");
  switch (name) {
    case "start":
      return run(runner, ctx, launch.startTask(ctx, operand, readOptions(flags)));
    case "resume":
      return run(
        runner,
        ctx,
        launch.resume(ctx, operand ? named() : loopToResume(folder, lastLoopName(ctx)), readOptions(flags)),
      );
    case "stop":
      return runner.stop(ctx, "paused");
    case "status":
      return operand ? describeOne(named(), runner.loop) : all();
    case "list":
      if (!flags.has("archived")) return all();
      return (await describeAll(loopFolder(ctx.cwd, true))) || "There are no archived loops.";
    case "archive":
      return archive(ctx, notRunningHere());
    case "cancel":
      return remove(ctx, [notRunningHere()], { tasks: false, confirmed });
    case "clean": {
      const completed = listLoops(folder).filter(({ saved }) => saved?.status === "completed");
      return remove(ctx, completed, { tasks: flags.has("all"), confirmed });
    }
    case "nuke":
      runner.assertNoLoop();
      return nuke(ctx, confirmed);
  }
}

export type Ralph = ReturnType<typeof createRalph>;

export function createRalph(pi: ExtensionAPI, cwd: string) {
  const runner = new Runner(pi);
  const commands = {
    ralph: (line: string, ctx: ExtensionCommandContext) => subcommand(runner, line, ctx),
    "ralph-stop": (_line: string, ctx: ExtensionCommandContext) => runner.end(ctx),
    until: (line: string, ctx: ExtensionCommandContext) => run(runner, ctx, launch.startUntil(ctx, parseUntil(line))),
  };
  return {
    async command(name: keyof typeof commands, line: string, ctx: ExtensionCommandContext) {
      try {
        const text = await commands[name](line, ctx);
        if (text && ctx.mode === "print") await writeStdout(`${plainText(text)}\n`);
        else if (text) notify(ctx, text);
      } catch (error) {
        const isFault = !(error instanceof launch.NotStarted);
        notify(ctx, errorMessage(error), isFault ? "error" : "warning");
        if (!ctx.hasUI) process.exitCode = isFault ? 1 : error.exitCode;
      }
    },

    complete(typed: string) {
      try {
        return completions(typed, (name) => namesFor(cwd, name));
      } catch {
        return null; // The command itself says what is wrong with the folder.
      }
    },

    async startForModel(request: launch.ModelRequest, ctx: ExtensionContext, signal?: AbortSignal) {
      await runner.run(ctx, launch.startForModel(ctx, request, signal), "model");
      return `Loop ${request.name} has started.`;
    },

    handOver(note: string | undefined) {
      if (!runner.loop?.isActive) throw new Error("No loop is running, so there is no iteration to end.");
      runner.loop.handOver(note);
    },
  };
}
