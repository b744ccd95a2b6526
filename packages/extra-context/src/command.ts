// `/pi-extra-context [status|reload]`.
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import type { Outcome } from "@pi-slices/shared/context/hub";
import { isPresent, shortPath } from "@pi-slices/shared/context/paths";
import { faultSections, figure, section, showStatus, tableOfTaken } from "@pi-slices/shared/context/status";
import { digestOf } from "@pi-slices/shared/context/text-files";
import type { Entry, Report } from "@pi-slices/shared/context/types";
import { notify } from "@pi-slices/shared/output";
import { plainLine } from "@pi-slices/shared/text";
import { configFiles, type ExtraPlan } from "./plan.ts";
import { type Rule, ruleName } from "./rules/meaning.ts";
import { allNestedRules } from "./rules/nested.ts";
import { rulesInContext } from "./rules/shown.ts";

function condition({ scope }: Report, rule: Rule): string {
  const { trigger } = rule;
  const folder = shortPath(scope.project, rule.folder);
  if (trigger.kind === "always") return `any file in ${folder}/`;
  if (trigger.kind === "match") return trigger.globs.join(", ") + (folder === "." ? "" : ` in ${folder}/`);
  return trigger.kind === "manual" ? `@${ruleName(rule)} in a prompt` : "when the model chooses to read it";
}

async function describe(ctx: ExtensionContext, { report, plan }: Outcome<ExtraPlan>, skippedSince: Entry[]) {
  const { scope, limits, ledger } = report;
  const nested = plan.usesRules ? await allNestedRules(report) : [];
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
