import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";
import { Text } from "@mariozechner/pi-tui";
import { claimFeature, isLegacyPi, UPDATE_PI } from "@pi-slices/shared/host";
import { Type } from "typebox";
import type { Ralph } from "./commands.ts";

export default function ralphLoop(pi: ExtensionAPI) {
  if (!claimFeature(pi, "ralph-loop")) return;

  // Completions get no context to read the folder from.
  let cwd = process.cwd();
  pi.on("session_start", (_event, ctx) => void (cwd = ctx.cwd));
  let loaded: Promise<Ralph> | undefined;
  const ralph = () => (loaded ??= import("./commands.ts").then(({ createRalph }) => createRalph(pi, cwd)));

  const commands = [
    ["ralph", "Work through a task in a loop: start, resume, stop, status, help"],
    ["ralph-stop", "End this session's Ralph loop"],
    ["until", "Loop until a command passes: /until npm test"],
  ] as const;
  for (const [name, description] of commands) {
    pi.registerCommand(name, {
      description,
      getArgumentCompletions: async (typed) =>
        name === "ralph" && !isLegacyPi ? (await ralph()).complete(typed) : null,
      async handler(line, ctx) {
        if (!isLegacyPi) return (await ralph()).command(name, line, ctx);
        const { notify } = await import("@pi-slices/shared/output");
        notify(ctx, `Ralph loops need a newer Pi. ${UPDATE_PI}`, "error");
        if (!ctx.hasUI) process.exitCode = 1;
      },
    });
  }
  if (isLegacyPi) return;

  pi.registerTool({
    name: "ralph_start",
    label: "Start a Ralph loop",
    description: "Start a long unattended loop on a Markdown checklist, if the user asks for one.",
    parameters: Type.Object({
      name: Type.String(),
      taskContent: Type.String(),
      maxIterations: Type.Optional(Type.Integer()),
      itemsPerIteration: Type.Optional(Type.Integer()),
      reflectEvery: Type.Optional(Type.Integer()),
      until: Type.Optional(Type.String({ description: "Command that must pass" })),
    }),
    executionMode: "sequential",
    async execute(_id, request, signal, _onUpdate, ctx) {
      const text = await (await ralph()).startForModel(request, ctx, signal);
      return { content: [{ type: "text", text }], details: undefined };
    },
  });

  pi.registerTool({
    name: "ralph_done",
    label: "End the iteration",
    description: "End this iteration of a Ralph loop.",
    parameters: Type.Object({ note: Type.Optional(Type.String({ description: "For the next iteration" })) }),
    async execute(_id, { note }) {
      (await ralph()).handOver(note);
      return { content: [{ type: "text", text: "Iteration ended." }], details: undefined, terminate: true };
    },
  });

  // The prompt repeats the whole task, so it stays folded to its first paragraph.
  pi.registerMessageRenderer("ralph-loop", ({ content }, { expanded, outputPad }, theme) => {
    const text = String(content);
    return new Text(expanded ? text : theme.fg("accent", text.split("\n\n", 1).join()), outputPad, 0);
  });
}
