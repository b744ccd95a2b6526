import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { claimFeature } from "@pi-slices/shared/host";
import type { Visits } from "./browser.ts";

export default function filesWidget(pi: ExtensionAPI) {
  if (!claimFeature(pi, "files-widget")) return;
  const visits: Visits = {};
  pi.on("tool_execution_end", () => visits.onFilesTouched?.());
  pi.registerCommand("files", {
    description: "Browse files and diffs, and send comments on lines to the agent: [path]",
    handler: async (args, ctx) => (await import("./command.ts")).filesCommand(pi, ctx, args, visits),
  });
}
