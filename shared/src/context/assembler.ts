// One pass over Pi's context files and those of every source, for a prompt or for a status command.
import {
  type BeforeAgentStartEvent,
  type ExtensionCommandContext,
  type ExtensionContext,
  getAgentDir,
  loadProjectContextFiles,
} from "@mariozechner/pi-coding-agent";
import { hasScreen, isLegacyPi } from "../host.ts";
import { ceilingFault, collect, DEFAULT_LIMITS } from "./collect.ts";
import { findProject, isPresent, isUsersOwn, isWithin, leavesOuter, shortPath, statOf } from "./paths.ts";
import { digestOf, TextFiles } from "./text-files.ts";
import type { Candidate, ContextFile, Ledger, Limits, Plan, Report, Scope, Source } from "./types.ts";

const MAX_WARNINGS_SHOWN = 10;

// Pi does not tell extensions of this flag.
function discoversFiles(): boolean {
  const end = process.argv.indexOf("--");
  return !process.argv
    .slice(2, end < 0 ? undefined : end)
    .some((word) => word === "--no-context-files" || word === "-nc");
}

export class Assembler {
  private readonly sources: Source[];
  private readonly loadedAt: number;
  private readonly answers = new Map<string, boolean>();
  private readonly warned = new Set<string>();
  private files = new TextFiles();
  private piFiles?: ContextFile[];

  constructor(sources: Source[], loadedAt: number) {
    this.sources = sources;
    this.loadedAt = loadedAt;
  }

  /** Edits the prompt's options in place where it can. Else it gives the prompt's new text. */
  async apply(event: BeforeAgentStartEvent, ctx: ExtensionContext): Promise<{ report: Report; systemPrompt?: string }> {
    const options = event.systemPromptOptions;
    const before = (this.piFiles = [...(options.contextFiles ?? [])]);
    const report = await this.assemble(ctx, before, hasScreen(ctx));
    await report.showWarnings();
    const after = report.entries.flatMap(({ path, text }) => (text === undefined ? [] : { path, content: text }));
    // Legacy Pi ignores these options, and would hand an edit back at the next prompt.
    if (!isLegacyPi) options.contextFiles.splice(0, before.length, ...after);
    if (!isLegacyPi && options.forceSystemPrompt === undefined) return { report };
    const { replaceContextFiles } = await import("./prompt-text.ts");
    return { report, systemPrompt: replaceContextFiles(event.systemPrompt, before, after) };
  }

  preview(ctx: ExtensionCommandContext, afresh: boolean): Promise<Report> {
    if (afresh) {
      this.files = new TextFiles();
      this.warned.clear();
      for (const [path, allowed] of this.answers) if (!allowed) this.answers.delete(path);
    }
    const loadAsPi = () => (discoversFiles() ? loadProjectContextFiles({ cwd: ctx.cwd, agentDir: getAgentDir() }) : []);
    const piFiles = this.piFiles ?? (isLegacyPi ? loadAsPi() : (ctx.getSystemPromptOptions().contextFiles ?? []));
    return this.assemble(ctx, piFiles, afresh && hasScreen(ctx));
  }

  private openScope(ctx: ExtensionContext, warnings: Set<string>, mayAsk: boolean): Scope {
    const project = findProject(ctx.cwd, getAgentDir());
    let outsideRefusal: Promise<Scope["refusal"]> | undefined;
    const scope: Scope = {
      project,
      model: ctx.model,
      discovers: discoversFiles(),
      has: isPresent,
      warn: (message) => void warnings.add(message),
      read: (real, sizeFault) => this.files.read(real, sizeFault),
      refusal: async (wanted, real, wholeFolder) => {
        if (isWithin(project.realRoot, real)) return undefined;
        if (isUsersOwn(project, wanted) && !leavesOuter(project, wanted.path, real)) return undefined;
        outsideRefusal ??= import("./approvals.ts").then(({ openApprovals }) =>
          openApprovals(scope, this.answers, mayAsk ? ctx.ui : undefined),
        );
        return (await outsideRefusal)(wanted, real, wholeFolder);
      },
    };
    return scope;
  }

  /** Pi reads its files once, at start. One that has been edited since is read again. */
  private candidateOf({ project, warn }: Scope, { path, content }: ContextFile): Candidate {
    const isEdited = (statOf(path)?.ctimeMs ?? 0) > this.loadedAt;
    const edited = isEdited ? this.files.read(path, ceilingFault) : undefined;
    if (typeof edited === "string") {
      warn(`${shortPath(project, path)} has changed, but the model keeps its first text. The new one: ${edited}.`);
    }
    // Pi's copy keeps its CRLFs, so a save that changes nothing must not replace it.
    const given = typeof edited === "object" && edited.digest !== digestOf(content) ? edited.text : content;
    return { path, given, why: "loaded by Pi", namedByUser: true, unlimited: true };
  }

  private async assemble(ctx: ExtensionContext, piFiles: ContextFile[], mayAsk: boolean): Promise<Report> {
    const warnings = new Set<string>();
    const scope = this.openScope(ctx, warnings, mayAsk);
    const plans = new Map<Source, Plan>();
    for (const source of this.sources.toSorted((a, b) => a.rank - b.rank)) plans.set(source, await source.plan(scope));
    const all = [...plans.values()];
    const limits: Limits = Object.assign({}, DEFAULT_LIMITS, ...all.map((plan) => plan.limits));
    const ledger: Ledger = { known: new Map(), bytes: 0 };
    const candidates = [
      ...piFiles.map((file) => this.candidateOf(scope, file)),
      ...all.flatMap((plan) => plan.candidates),
    ];
    const entries = [
      ...(await collect(scope, limits, ledger, candidates)),
      ...all.flatMap((plan) => plan.skipped ?? []),
    ];
    return {
      scope,
      plans,
      limits,
      entries,
      ledger,
      warnings,
      collect: (more, later) => collect(scope, limits, later, more),
      showWarnings: () => this.show(ctx, warnings),
    };
  }

  private async show(ctx: ExtensionContext, warnings: Set<string>) {
    const fresh = [...warnings].filter((warning) => !this.warned.has(warning));
    if (fresh.length === 0) return;
    for (const warning of fresh) this.warned.add(warning);
    const [{ notify }, { plainLine }] = [await import("../output.ts"), await import("../text.ts")];
    const more = fresh.length - MAX_WARNINGS_SHOWN;
    const lines = fresh.slice(0, MAX_WARNINGS_SHOWN).map(plainLine);
    if (more > 0) lines.push(`And ${more} more: /pi-extra-context and /guidance list them.`);
    notify(ctx, lines.join("\n"), "warning");
  }
}
