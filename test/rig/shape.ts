// What Anthropic's and OpenAI's APIs refuse in the shape of a request.
import { blocksOf, type Item, type SeenRequest } from "./requests.ts";

const IMAGE_TYPES = ["image/png", "image/jpeg", "image/gif", "image/webp"];

function* callFaults({ messages }: SeenRequest) {
  const used = new Set<string>();
  const open = new Set<string>();
  let previousRole = "";
  for (const { role, calls, callId = "" } of messages) {
    if (role === "tool") {
      if (!open.delete(callId)) yield `result without its call: ${callId}`;
    } else if (open.size > 0 && !(role === "assistant" && previousRole === "assistant")) {
      yield `call without its result: ${[...open].join(", ")}`;
    }
    for (const { id, name, arguments: input } of calls) {
      if (!/^[\w-]{1,64}$/.test(id)) yield `bad call id: ${id}`;
      if (!/^[\w-]{1,64}$/.test(name)) yield `bad tool name: ${name}`;
      if (typeof input !== "object" || input === null || Array.isArray(input)) yield `arguments are no object: ${id}`;
      if (used.has(id)) yield `repeated call id: ${id}`;
      used.add(id);
      open.add(id);
    }
    previousRole = role;
  }
  if (open.size > 0) yield `call without its result: ${[...open].join(", ")}`;
}

function* anthropicBlockFaults(blocks: Item[]): Generator<string> {
  for (const block of blocks) {
    if (block.type === "text" && !block.text?.trim()) yield "empty text block";
    if (block.type === "thinking" && !block.signature?.startsWith("scripted")) yield "thinking not signed here";
    if (block.type === "image" && !(IMAGE_TYPES.includes(block.source?.media_type ?? "") && block.source?.data)) {
      yield "image of an unknown type, or empty";
    }
    if (block.type !== "tool_result") continue;
    if (block.is_error && !block.content?.length) yield "empty error result";
    if (Array.isArray(block.content)) yield* anthropicBlockFaults(block.content);
  }
}

function* anthropicFaults({ body: { messages = [] } }: SeenRequest) {
  if (messages[0]?.role !== "user") yield "the first message is not the user's";
  for (const { role, content } of messages) {
    if (role === "system") continue;
    if (blocksOf(content).length === 0) yield "empty message";
    yield* anthropicBlockFaults(blocksOf(content));
  }
}

function* responsesFaults({ body: { input = [] } }: SeenRequest) {
  const ids = input.flatMap((item) => item.id ?? []);
  if (new Set(ids).size < ids.length) yield "repeated item id";
  if (ids.some((id) => id.length > 64)) yield "item id too long";
  if (input.some((item) => item.type === "reasoning")) yield "reasoning not made here";
}

/** Why the provider would refuse this request, if it would. */
export function shapeFault(request: SeenRequest): string | undefined {
  const faults = [...callFaults(request)];
  if (request.api === "anthropic-messages") faults.push(...anthropicFaults(request));
  if (request.api === "openai-responses") faults.push(...responsesFaults(request));
  if (/(?<!\\)(?:\\\\)*\\ud[89a-f]/i.test(JSON.stringify(request.body))) faults.push("lone surrogate");
  return faults[0];
}
