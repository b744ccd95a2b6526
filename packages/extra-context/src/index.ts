import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { joinContext } from "@pi-slices/shared/context/hub";
import { claimFeature } from "@pi-slices/shared/host";
import type { Delivery } from "./rules/delivery.ts";

export default function extraContext(pi: ExtensionAPI) {
  if (!claimFeature(pi, "extra-context")) return;

  let planner: Promise<typeof import("./plan.ts")> | undefined;
  const context = joinContext(pi, {
    rank: 2,
    plan: async (scope) => (await (planner ??= import("./plan.ts"))).planContext(scope),
  });

  let deliveryModule: Promise<typeof import("./rules/delivery.ts")> | undefined;
  let delivery: Delivery | undefined;
  async function rules() {
    const latest = context.latest();
    if (!latest?.plan.usesRules) return undefined;
    const module = await (deliveryModule ??= import("./rules/delivery.ts"));
    return (delivery ??= new module.Delivery(latest.report, latest.plan.rules));
  }

  pi.on("before_agent_start", async (event, ctx) => {
    delivery = undefined;
    if ("prompt" in event && event.prompt?.includes("@")) return (await rules())?.onPrompt(event.prompt, ctx);
  });
  pi.on("turn_start", () => delivery?.onResponse());
  pi.on("tool_call", async (event, ctx) => (await rules())?.onCall(event, ctx));
  pi.on("tool_result", (event, ctx) => delivery?.onResult(event, ctx));

  pi.registerCommand("pi-extra-context", {
    description: "Show what is in the model's context and why, or reload it",
    // Not a word that is typed in full: the list would take the Enter.
    getArgumentCompletions: (typed) =>
      ["status", "reload"]
        .filter((value) => value !== typed && value.startsWith(typed))
        .map((value) => ({ value, label: value })),
    handler: async (word, ctx) =>
      (await import("./command.ts")).runCommand(word, ctx, (afresh) => context.preview(ctx, afresh), delivery?.skipped),
  });
}
