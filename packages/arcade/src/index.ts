import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { claimFeature } from "@pi-slices/shared/host";
import { watchAgent } from "./agent.ts";
import { CATALOGUE } from "./catalogue.ts";

export default function arcade(pi: ExtensionAPI) {
  if (!claimFeature(pi, "arcade")) return;
  const agent = watchAgent(pi);
  const open = async (name: string, ctx: ExtensionContext) =>
    (await import("./open.ts")).openArcade(pi, ctx, agent, name);

  pi.registerCommand("arcade", {
    description: "Play a game while the agent works",
    // Not a name that is typed in full: the list would take the Enter.
    getArgumentCompletions: (typed) =>
      CATALOGUE.filter(({ name }) => name !== typed.toLowerCase() && name.startsWith(typed.toLowerCase())).map(
        ({ name, blurb }) => ({
          value: name,
          label: name,
          description: blurb,
        }),
      ),
    handler: open,
  });
  for (const { name, blurb } of CATALOGUE) {
    pi.registerCommand(name, { description: `Arcade: ${blurb.toLowerCase()}`, handler: (_, ctx) => open(name, ctx) });
  }
}
