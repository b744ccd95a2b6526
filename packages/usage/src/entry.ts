// One line of a session file, and what it spent.

interface Usage {
  input?: number;
  output?: number;
  cacheRead?: number;
  cacheWrite?: number;
  cost?: { total?: number };
}

export interface Spender {
  usage?: Usage;
  provider?: string;
  model?: string;
  responseModel?: string;
  api?: string;
}

export interface Entry extends Spender {
  type?: string;
  id?: string;
  timestamp?: string;
  cwd?: string;
  parentSession?: string;
  name?: string;
  message?: Spender & { role?: string; content?: string | { text?: string }[] };
}

const ANSWER_START =
  /^\{"type":"message","id":"([\w-]+)","parentId":(?:null|"[\w-]+"),"timestamp":"([\w:.-]+)","message":\{"role":"assistant",/;

/** The line is Latin-1, a byte a character: only what is parsed whole needs decoding. Throws if it is not JSON. */
export function parseLine(line: string): Entry {
  return parseAnswer(line) ?? JSON.parse(Buffer.from(line, "latin1").toString().trim());
}

/** An answer as Pi writes it, read from its two ends. Undefined for any other shape. */
function parseAnswer(line: string): Entry | undefined {
  const start = ANSWER_START.exec(line);
  // A second entry on the line means that a crash cut the first one short.
  if (!start || line.includes('parentId":', start[0].length)) return undefined;
  const tail = line.slice(line.lastIndexOf('],"api":"') + 2, -1);
  if (!tail.startsWith('"api"') || /[\x80-\xff]/.test(tail)) return undefined;
  try {
    // It parses only if it runs to the message's own closing brace, so it is not from a tool call's arguments.
    const message = JSON.parse(`{${tail}`);
    if (!message.usage || !message.provider || !message.model) return undefined;
    message.role = "assistant";
    return { type: "message", id: start[1], timestamp: start[2], message };
  } catch {
    return undefined;
  }
}

/** Who spent an entry's usage, by the rules of Pi's own totals. */
export function spenderOf(entry: Entry): Spender | undefined {
  const { type, message } = entry;
  if (type === "usage") return entry;
  if (type === "message" && message?.role === "assistant") return message.api === "imported" ? undefined : message;
  const isSummary = type === "compaction" || type === "branch_summary";
  const usage = isSummary ? entry.usage : message?.role === "toolResult" ? message.usage : undefined;
  return usage && { usage, provider: "other", model: "tools and summaries" };
}

/** The same for an entry and a fork's copy of it: 53 bits from its id and time. */
export function keyOf(id: string, time: number): number {
  let hash = 0;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x5bd1e995) ^ (hash >>> 15);
  return ((hash ^ Math.floor(time / 2 ** 21)) >>> 0) * 2 ** 21 + (time % 2 ** 21);
}

export function promptOf({ message }: Entry): string {
  if (message?.role !== "user") return "";
  const { content } = message;
  return typeof content === "string" ? content : (content?.find((block) => block.text)?.text ?? "");
}
