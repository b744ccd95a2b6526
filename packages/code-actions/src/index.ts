import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { claimFeature } from "@pi-slices/shared/host";
import { drawRun, RUN_ENTRY } from "./run-entry.ts";

export default function codeActions(pi: ExtensionAPI) {
  if (!claimFeature(pi, "code-actions")) return;
  pi.registerEntryRenderer?.(RUN_ENTRY, drawRun);
  pi.registerCommand("code", {
    description: "Copy, insert or run code from an answer: [last|all] [blocks|inline] [copy|insert|run] [N]",
    handler: async (args, ctx) => (await import("./command.ts")).codeCommand(pi, ctx, args),
  });
}
