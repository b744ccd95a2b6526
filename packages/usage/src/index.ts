import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { claimFeature } from "@pi-slices/shared/host";

export default function usage(pi: ExtensionAPI) {
  if (!claimFeature(pi, "usage")) return;

  pi.registerCommand("usage", {
    description: "Show cost and tokens by day, model, project and session",
    handler: async (args, ctx) => (await import("./command.ts")).runUsage(pi, ctx, args),
  });
}
