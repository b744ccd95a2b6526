// Which instruction files the current model gets.
import { join, resolve } from "node:path";
import type { Plan, Scope } from "@pi-slices/shared/context/types";
import { type Family, familyOf } from "./families.ts";

export interface GuidancePlan extends Plan {
  family?: Family;
  folderFiles: string[];
  /** What chose the names. */
  why: string;
}

/** The files of these names in the agent folder, then from the top of the file system down. */
export function findFiles({ project, has }: Scope, names: string[]): string[] {
  const paths = [project.agentDir, ...project.folders].flatMap((folder) => names.map((name) => resolve(folder, name)));
  // Pi takes either ending.
  return [...new Set(paths)].flatMap((path) => [path, path.replace(/\.md$/, ".MD")].find(has) ?? []);
}

export async function planGuidance(scope: Scope): Promise<GuidancePlan> {
  const { project, model, discovers } = scope;
  const configPath = join(project.agentDir, "agent-guidance.json");
  const { override, limits } = scope.has(configPath)
    ? await (await import("./overrides.ts")).readOverrides(scope, configPath)
    : {};
  const family = model && familyOf(model);
  const { why, files } = override ?? { why: `for ${family?.name} models`, files: family?.files ?? [] };
  const folderFiles = discovers ? files : [];
  const candidates = findFiles(scope, folderFiles).map((path) => ({ path, why, namedByUser: true, unlimited: true }));
  return { candidates, limits, family, folderFiles, why };
}
