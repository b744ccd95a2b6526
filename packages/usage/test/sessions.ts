// Session files in the shape that Pi writes, for tests and the benchmark.

export const usageOf = (cost: number, input = 100) => ({
  input,
  output: 20,
  cacheRead: 3000,
  cacheWrite: 400,
  totalTokens: input + 3420,
  cost: { input: cost * 0.1, output: cost * 0.3, cacheRead: cost * 0.4, cacheWrite: cost * 0.2, total: cost },
});

const message = (fields: object) => ({ type: "message", message: { ...fields, timestamp: 1_700_000_000_000 } });

export const prompt = (text: string) => message({ role: "user", content: [{ type: "text", text }] });

export const answer = (cost: number, fields: object = {}) =>
  message({
    role: "assistant",
    content: [{ type: "text", text: "Done." }],
    api: "anthropic-messages",
    provider: "anthropic",
    model: "claude-a",
    usage: usageOf(cost),
    stopReason: "stop",
    ...fields,
  });

export const toolResult = (text: string, fields: object = {}) =>
  message({
    role: "toolResult",
    toolCallId: "call_1",
    toolName: "read",
    content: [{ type: "text", text }],
    ...fields,
    isError: false,
  });

/** Entry ids come from the session's id. An entry without a timestamp is one second after the one before. */
export function sessionFile(id: string, entries: object[], header: { timestamp?: string; cwd?: string } = {}): string {
  const { timestamp = "2024-03-09T12:00:00.000Z", cwd = "/work/shop" } = header;
  const lines = entries.map((entry, index) => ({
    type: "",
    id: `${id}-${index}`,
    parentId: index === 0 ? null : `${id}-${index - 1}`,
    timestamp: new Date(Date.parse(timestamp) + index * 1000).toISOString(),
    ...entry,
  }));
  return [{ type: "session", version: 3, id, timestamp, cwd }, ...lines]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
}

/** A fork as Pi writes it: a new header, the first `kept` entries of its parent, and then its own. */
export function forkFile(id: string, parent: string, kept: number, entries: object[], timestamp: string): string {
  const [header = "", ...own] = sessionFile(id, entries, { timestamp }).split("\n");
  const forked = JSON.stringify({ ...JSON.parse(header), parentSession: "/sessions/parent.jsonl" });
  return [
    forked,
    ...parent
      .trimEnd()
      .split("\n")
      .slice(1, kept + 1),
    ...own,
  ].join("\n");
}
