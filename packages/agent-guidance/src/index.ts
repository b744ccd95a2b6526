import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { joinContext } from "@pi-slices/shared/context/hub";
import { claimFeature } from "@pi-slices/shared/host";

const ARGUMENTS = ["init", "init project", "init global"];

export default function agentGuidance(pi: ExtensionAPI) {
  if (!claimFeature(pi, "agent-guidance")) return;

  let planner: Promise<typeof import("./plan.ts")> | undefined;
  const context = joinContext(pi, {
    rank: 1,
    plan: async (scope) => (await (planner ??= import("./plan.ts"))).planGuidance(scope),
  });

  pi.registerCommand("guidance", {
    description: "Show the model's instruction files, or write starter ones with init",
    // Nothing for what is typed in full: the list would take the Enter.
    getArgumentCompletions: (typed) =>
      ARGUMENTS.filter((value) => !ARGUMENTS.includes(typed) && value.startsWith(typed)).map((value) => ({
        value,
        label: value,
      })),
    handler: async (words, ctx) => (await import("./command.ts")).runCommand(words, ctx, await context.preview(ctx)),
  });
}
