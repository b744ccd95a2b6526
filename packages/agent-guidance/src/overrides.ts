import { matchesModel, matchesWildcard } from "@pi-slices/shared/context/model-glob";
import type { ModelName } from "@pi-slices/shared/context/types";
import type { GuidanceConfig } from "./schema.ts";

/** The file names that the config gives a model, and the setting that gave them. */
export function overrideFor({ models = {}, providers = {} }: GuidanceConfig, model: ModelName) {
  const byModel = Object.entries(models).find(([glob]) => matchesModel(glob, model));
  const found = byModel ?? Object.entries(providers).find(([name]) => matchesWildcard(name, model.provider));
  return found && { why: `${byModel ? "models" : "providers"}: ${found[0]}`, files: [found[1]].flat() };
}
