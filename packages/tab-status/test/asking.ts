// An extension that opens each kind of dialog and screen.
const screen = (text) => (_tui, _theme, _keys, done) => ({
  render: () => [text],
  invalidate() {},
  handleInput: (key) => key === "q" && done(),
});

export default function asking(pi) {
  const tool = (name, run) =>
    pi.registerTool({
      name,
      label: name,
      description: name,
      parameters: { type: "object", properties: {} },
      async execute(_id, _input, _signal, _update, ctx) {
        await run(ctx.ui);
        return { content: [{ type: "text", text: "answered" }], details: {} };
      },
    });
  tool("confirm", (ui) => ui.confirm("Go on?", "Say so"));
  tool("questionnaire", (ui) => ui.custom(screen("QUESTION")));
  pi.registerCommand("game", { handler: (_args, ctx) => ctx.ui.custom(screen("GAME")) });
  const blocked = { kind: "permission", message: "May I?" };
  pi.registerCommand("permit", { handler: (_args, ctx) => ctx.ui.custom(screen("PERMIT"), { blocked }) });
  pi.registerCommand("unfinished", { handler: async () => pi.events.emit("pi-slices:run-unfinished", {}) });
  pi.registerCommand("retitle", { handler: async (_args, ctx) => ctx.ui.setTitle("another extension's") });
  pi.registerCommand("over", {
    handler: async (open) => pi.events.emit("pi-slices:dialog-over-screen", { open: open === "open" }),
  });
}
