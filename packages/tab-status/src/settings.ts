import type { ExtensionContext } from "@mariozechner/pi-coding-agent";
import { readConfig } from "@pi-slices/shared/config";
import { notify } from "@pi-slices/shared/output";
import { Type } from "typebox";

const SCHEMA = Type.Object({ timeoutSeconds: Type.Optional(Type.Number({ minimum: 0, maximum: 86_400 })) });

export async function readSettings(path: string, ctx: ExtensionContext) {
  const { value, problems } = await readConfig(path, () => SCHEMA);
  if (problems.length > 0) notify(ctx, problems.join("\n"), "warning");
  return value;
}
