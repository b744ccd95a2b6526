// `/pi-extra-context [status|reload]`.
import { dirname } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Outcome } from "@pi-slices/shared/context/hub";
import { isPresent, isWithin, shortPath } from "@pi-slices/shared/context/paths";
import { faultSections, figure, section, showStatus, tableOfTaken } from "@pi-slices/shared/context/status";
import { digestOf } from "@pi-slices/shared/context/text-files";
import type { Entry, Report } from "@pi-slices/shared/context/types";
import { notify } from "@pi-slices/shared/output";
import { plainLine } from "@pi-slices/shared/text";
import { gitIgnoresUnder } from "./git-ignores.ts";
import { configFiles, type ExtraPlan } from "./plan.ts";
import { ruleName } from "./rules/delivery.ts";
import { AGENTS_FILES, type FoundRules, modelFileNames, NESTED_PLACES, rulesOfFolder } from "./rules/find.ts";
import type { Rule } from "./rules/meaning.ts";
import { rulesInContext } from "./rules/shown.ts";
import { walk } from "./walk.ts";

/** Only this command searches the project for rules below the working directory. */
async function nestedRules(report: Report): Promise<FoundRules[]> {
  const { cwd, realRoot } = report.scope.project;
  const marks = new Set(
    [...AGENTS_FILES, ...NESTED_PLACES, ...modelFileNames(report)].map((name) => name.split("/")[0]),
  );
  const isIgnored = gitIgnoresUnder(report.scope, cwd);
  const folders = new Set<string>();
  // A link that leads out of the project is of no concern here.
  const quiet = {
    ...report.scope,
    warn: () => {},
    refusal: async (_: unknown, real: string) => (isWithin(realRoot, real) ? undefined : "outside"),
  };
  await walk(
    quiet,
    { path: cwd, why: "", namedByUser: false },
    {
      maxDepth: Infinity,
      accepts({ path, name, isFolder }) {
        if (marks.has(name)) folders.add(dirname(path));
        return isFolder && name !== "node_modules" && !marks.has(name) && !isIgnored(path, true);
      },
    },
  );
  folders.delete(cwd);
  const found: FoundRules[] = [];
  for (const folder of [...folders].sort()) found.push(await rulesOfFolder(report, folder));
  return found;
}

function condition({ scope }: Report, rule: Rule): string {
  const { trigger } = rule;
  const folder = shortPath(scope.project, rule.folder);
  if (trigger.kind === "always") return `any file in ${folder}/`;
  if (trigger.kind === "match") return trigger.globs.join(", ") + (folder === "." ? "" : ` in ${folder}/`);
  return trigger.kind === "manual" ? `@${ruleName(rule)} in a prompt` : "the model to read it";
}

async function describe(ctx: ExtensionContext, { report, plan }: Outcome<ExtraPlan>, skippedSince: Entry[]) {
  const { scope, limits, ledger } = report;
  const nested = plan.usesRules ? await nestedRules(report) : [];
  const shown = rulesInContext(ctx);
  const byDigest = new Map(shown.flatMap((entry) => (entry.digests ?? []).map((digest) => [digest, entry] as const)));
  const ruleEntries: Entry[] = [];
  const waiting: string[] = [];
  for (const rule of [...plan.rules, ...nested.flatMap(({ rules }) => rules)]) {
    const { path, why, body = "" } = rule.candidate;
    const name = shortPath(scope.project, path);
    const twin = [rule.digest, digestOf(body)]
      .map((digest) => ledger.known.get(digest) ?? byDigest.get(digest))
      .find(Boolean);
    const twinName = twin && shortPath(scope.project, twin.path);
    if (!twin) waiting.push(`${name}: ${condition(report, rule)}`);
    else if (twin.text === undefined) ruleEntries.push({ path, why: twin.why, text: body });
    else if (twinName !== name) ruleEntries.push({ path, why, skipped: `same as ${twinName}` });
  }

  const entries = [
    ...report.entries,
    ...shown,
    ...ruleEntries,
    ...nested.flatMap(({ skipped }) => skipped),
    ...skippedSince,
  ];
  const used = shown.reduce((bytes, { text = "" }) => bytes + Buffer.byteLength(text), ledger.bytes);
  const configs = configFiles(scope.project).map(
    ({ path }) => shortPath(scope.project, path) + (isPresent(path) ? "" : " (none)"),
  );
  const off = scope.discovers ? '"rules": false' : "--no-context-files";
  return [
    ...tableOfTaken(report, entries),
    "",
    `Limits: ${figure(limits.maxBytesPerFile)} bytes a file, ${figure(limits.maxTotalBytes)} in all (${figure(used)} used)`,
    ...(plan.usesRules ? [] : [`Rules: off, by ${off}`]),
    ...section("Config", configs),
    ...faultSections(report, entries),
    ...section("Rules waiting for a match", waiting),
  ];
}

export async function runCommand(
  typed: string,
  ctx: ExtensionContext,
  preview: (afresh: boolean) => Promise<Outcome<ExtraPlan>>,
  skippedSince = new Map<string, Entry>(),
) {
  const word = plainLine(typed).toLowerCase() || "status";
  if (word !== "status" && word !== "reload") {
    return notify(ctx, `Unknown argument "${word}". Use /pi-extra-context [status|reload].`, "error");
  }
  const isReload = word === "reload";
  const lines = await describe(ctx, await preview(isReload), isReload ? [] : [...skippedSince.values()]);
  await showStatus(ctx, isReload ? ["Reloaded the config and all files.", "", ...lines] : lines);
}
