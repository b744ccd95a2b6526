// One view of a request, whichever provider's format it came in.

export type Api = "anthropic-messages" | "openai-responses" | "openai-completions";

export interface SeenCall {
  id: string;
  name: string;
  arguments: Record<string, unknown>;
}

export interface SeenMessage {
  role: "user" | "assistant" | "tool";
  text: string;
  images: number;
  calls: SeenCall[];
  /** The call that a tool message answers. */
  callId?: string;
}

export interface SeenRequest {
  api: Api;
  model: string;
  system: string;
  messages: SeenMessage[];
  /** The text and calls of every message, in order, without the system prompt. */
  conversation: string;
  /** The text of the newest message. */
  last: string;
  tools: string[];
  bytes: number;
  /** On the clock of `performance.now()`. */
  receivedAt: number;
  body: Body;
}

/** A message, content block or input item: the three formats share most of their field names. */
export interface Item {
  type?: string;
  role?: string;
  text?: string;
  content?: string | Item[] | null;
  output?: string | Item[];
  id?: string;
  call_id?: string;
  tool_use_id?: string;
  tool_call_id?: string;
  name?: string;
  input?: Record<string, unknown>;
  arguments?: string;
  function?: { name: string; arguments: string };
  tool_calls?: Item[];
  signature?: string;
  is_error?: boolean;
  source?: { media_type?: string; data?: string };
}

export interface Body {
  model: string;
  system?: string | Item[];
  instructions?: string;
  messages?: Item[];
  input?: Item[];
  tools?: Item[];
}

export const blocksOf = (content: Item["content"]): Item[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

const textOf = (content: Item["content"]) =>
  blocksOf(content)
    .flatMap((block) => block.text ?? [])
    .join("\n");

function message(role: SeenMessage["role"], content: Item["content"], more: Partial<SeenMessage> = {}): SeenMessage {
  const images = blocksOf(content).filter((block) => block.type?.includes("image")).length;
  return { role, text: textOf(content), images, calls: [], ...more };
}

const toCall = (item: Item): SeenCall => ({
  id: item.call_id ?? item.id ?? "",
  name: item.name ?? item.function?.name ?? "",
  arguments: item.input ?? JSON.parse(item.arguments ?? item.function?.arguments ?? "{}"),
});

function toMessages(item: Item): SeenMessage[] {
  if (item.type === "function_call") return [message("assistant", [], { calls: [toCall(item)] })];
  if (item.type === "function_call_output") return [message("tool", item.output, { callId: item.call_id })];
  if (item.role === "tool") return [message("tool", item.content, { callId: item.tool_call_id })];
  const blocks = blocksOf(item.content);
  if (item.role === "assistant") {
    const calls = item.tool_calls ?? blocks.filter((block) => block.type === "tool_use");
    return [message("assistant", blocks, { calls: calls.map(toCall) })];
  }
  if (item.role !== "user") return [];
  const results = blocks.filter((block) => block.type === "tool_result");
  const own = blocks.filter((block) => block.type !== "tool_result");
  return [
    ...results.map((result) => message("tool", result.content, { callId: result.tool_use_id })),
    ...(own.length > 0 ? [message("user", own)] : []),
  ];
}

export function readRequest(api: Api, json: string, receivedAt: number): SeenRequest {
  const body: Body = JSON.parse(json);
  const items = body.messages ?? body.input ?? [];
  const instructions = items.filter((item) => item.role === "system" || item.role === "developer");
  const messages = items.flatMap(toMessages);
  const describe = (call: SeenCall) => `${call.name} ${JSON.stringify(call.arguments)}`;
  return {
    api,
    model: body.model,
    system: [body.system, body.instructions, ...instructions.map((item) => item.content)].map(textOf).join("\n").trim(),
    messages,
    conversation: messages.flatMap(({ text, calls }) => [text, ...calls.map(describe)]).join("\n"),
    last: messages.at(-1)?.text ?? "",
    tools: (body.tools ?? []).map((tool) => tool.name ?? tool.function?.name ?? ""),
    bytes: Buffer.byteLength(json),
    receivedAt,
    body,
  };
}
