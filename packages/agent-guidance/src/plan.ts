// Which instruction files the current model gets.
import { basename, join } from "node:path";
import { readConfig } from "@pi-slices/shared/config";
import { foldersDownTo, isPresent, type Project, resolveFrom } from "@pi-slices/shared/context/paths";
import type { Plan, Scope } from "@pi-slices/shared/context/types";
import { type Family, familyOf } from "./families.ts";

export interface GuidancePlan extends Plan {
  family?: Family;
  folderFiles: string[];
  /** What chose the names. */
  why: string;
}

/** The files of these names in the agent folder, then from the top of the file system down. */
export function findFiles({ agentDir, cwd }: Project, names: string[]): string[] {
  const paths = [agentDir, ...foldersDownTo(cwd)].flatMap((folder) => names.map((name) => resolveFrom(folder, name)));
  return [...new Set(paths)].filter(isPresent);
}

export async function planGuidance({ project, model, discovers, warn }: Scope): Promise<GuidancePlan> {
  const configPath = join(project.agentDir, "agent-guidance.json");
  const { value, problems } = await readConfig(configPath, async () => (await import("./schema.ts")).schema);
  problems.forEach(warn);
  const { models, providers, ...limits } = value;
  const family = model && familyOf(model);
  const override = model && (models ?? providers) && (await import("./overrides.ts")).overrideFor(value, model);
  const { why, files } = override ?? { why: `for ${family?.name} models`, files: family?.files ?? [] };
  const folderFiles = discovers ? files : [];
  const candidates = findFiles(project, folderFiles).map((path) => ({
    path,
    why,
    namedByUser: true,
    unlimited: true,
    hidesComments: basename(path).startsWith("CLAUDE"),
  }));
  return { candidates, limits, family, folderFiles, why };
}
