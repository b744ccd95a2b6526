// Turns as the entries of a Pi session, in a shape that every provider takes.
import { createHash } from "node:crypto";
import { type Call, callsOf, type Part, type Reply, type Source, textPart, type Turn } from "../conversation.ts";

export interface Entry {
  id: string;
  /** One line of the session file. */
  line: Buffer;
}

const PROVIDERS: Record<Source, string> = { claude: "claude-code", codex: "codex" };
const NO_TOKENS = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const NO_USAGE = { ...NO_TOKENS, totalTokens: 0, cost: { ...NO_TOKENS, total: 0 } };
const NO_RESULT = "No result was recorded: the call was interrupted, or the log ends before it.";
const NO_START = "[The start of this conversation is not in its log.]";

/**
 * An entry's id is a hash of its content and its parent's id. The same turn thus gets the same id at every import,
 * and a log that has grown adds only its new turns.
 */
export function toEntry(parentId: string | null, time: number, fields: object): Entry {
  const placeholder = "0".repeat(16);
  const line = Buffer.from(
    `${JSON.stringify({ id: placeholder, parentId, timestamp: new Date(time).toISOString(), ...fields })}\n`,
  );
  const id = createHash("sha1").update(line).digest("hex").slice(0, placeholder.length);
  line.write(id, '{"id":"'.length);
  return { id, line };
}

function filled(parts: Part[], whenEmpty: string): Part[] {
  const kept = parts.filter((part) => part.type === "image" || part.text.trim());
  return kept.length > 0 ? kept : [textPart(whenEmpty)];
}

const toolName = (call: Call) => call.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed_tool";
const message = (fields: object, timestamp: number) => ({ type: "message", message: { ...fields, timestamp } });
const note = (content: Part[], display: boolean) => ({
  type: "custom_message",
  customType: "import-note",
  content,
  display,
});

function replyFields(reply: Reply, source: Source, time: number, parentId: string | null): [number, object][] {
  // Ids are made anew, since a log's own can be repeated, missing, or of a form that another provider refuses.
  const ids = new Map(callsOf(reply).map((call, index) => [call, `call_${parentId}_${index}`]));
  const content = reply.blocks.flatMap((block): object => {
    if (block.type === "call")
      return { type: "toolCall", id: ids.get(block), name: toolName(block), arguments: block.arguments };
    return (block.type === "text" ? block.text : block.thinking).trim() ? block : [];
  });
  if (content.length === 0) return [];
  // No model has this provider and API, so Pi never sends the thinking as if it were signed.
  const origin = { api: "imported", provider: PROVIDERS[source], model: reply.model || "unknown" };
  const answer = {
    role: "assistant",
    content,
    ...origin,
    usage: NO_USAGE,
    stopReason: ids.size > 0 ? "toolUse" : "stop",
  };
  const order = (call: Call) => call.result?.order ?? Number.MAX_SAFE_INTEGER;
  const results = [...ids]
    .sort(([a], [b]) => order(a) - order(b))
    .map(([call, toolCallId]): [number, object] => {
      const { parts, isError, time: answered } = call.result ?? { parts: [textPart(NO_RESULT)], isError: true, time };
      const details = call.diff && !isError ? { diff: call.diff } : undefined;
      const result = {
        role: "toolResult",
        toolCallId,
        toolName: toolName(call),
        content: filled(parts, "(no output)"),
        details,
        isError,
      };
      return [answered || time, message(result, answered || time)];
    });
  return [[time, message(answer, time)], ...results];
}

/** Makes entries turn by turn. Parents must come before their children. */
export function entryMaker(source: Source, fallbackTime: number) {
  const firstIds = new Map<Turn | undefined, string>();
  const lastIds = new Map<Turn | undefined, string | null>();

  /** The first kept turn may have made no entry, as a reply that is only redacted thinking. */
  function firstKeptId({ keptFrom, parent }: Turn & { kind: "compaction" }) {
    let id: string | undefined;
    for (let turn = parent; keptFrom && turn && turn !== keptFrom.parent; turn = turn.parent)
      id = firstIds.get(turn) ?? id;
    return id;
  }

  function fieldsOf(turn: Turn, time: number, parentId: string | null): [time: number, fields: object][] {
    switch (turn.kind) {
      case "reply":
        return replyFields(turn, source, time, parentId);
      case "prompt":
        return [[time, message({ role: "user", content: filled(turn.parts, "(empty)") }, time)]];
      case "note":
        return [[time, note(filled(turn.parts, "(empty)"), turn.shown)]];
      case "shell": {
        const { command, output, exitCode } = turn;
        return [
          [
            time,
            message({ role: "bashExecution", command, output, exitCode, cancelled: false, truncated: false }, time),
          ],
        ];
      }
      case "compaction": {
        // An id that names no entry keeps none.
        const firstKeptEntryId = firstKeptId(turn) ?? "none";
        return [
          [time, { type: "compaction", summary: turn.summary, firstKeptEntryId, tokensBefore: turn.tokensBefore }],
        ];
      }
    }
  }

  function entriesOf(turn: Turn): Entry[] {
    const time = turn.time || fallbackTime;
    const entries: Entry[] = [];
    let parentId = lastIds.get(turn.parent) ?? null;
    const add = (at: number, fields: object) => {
      const entry = toEntry(parentId, at, fields);
      entries.push(entry);
      parentId = entry.id;
    };
    // A request must start with the user.
    if (!parentId && turn.kind === "reply") add(time, note([textPart(NO_START)], true));
    for (const [at, fields] of fieldsOf(turn, time, parentId)) add(at, fields);
    lastIds.set(turn, parentId);
    if (entries[0]) firstIds.set(turn, entries[0].id);
    return entries;
  }

  return { entriesOf, lastIdOf: (turn: Turn) => lastIds.get(turn) ?? null };
}
