// An answer as each provider's server-sent events.
import type { Api, SeenCall } from "./requests.ts";

export interface Answer {
  id: string;
  chunks: string[];
  calls: SeenCall[];
  usage: { input: number; output: number };
  cutOff: boolean;
}

type Event = { type?: string } & Record<string, unknown>;

function* anthropic({ id, chunks, calls, usage, cutOff }: Answer): Generator<Event> {
  const tokens = { input_tokens: usage.input, output_tokens: usage.output };
  yield { type: "message_start", message: { id, role: "assistant", content: [], usage: tokens } };
  if (chunks.length > 0) {
    yield { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } };
    for (const text of chunks) yield { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } };
    yield { type: "content_block_stop", index: 0 };
  }
  for (const [position, call] of calls.entries()) {
    const index = position + 1;
    const block = { type: "tool_use", id: call.id, name: call.name, input: {} };
    const delta = { type: "input_json_delta", partial_json: JSON.stringify(call.arguments) };
    yield { type: "content_block_start", index, content_block: block };
    yield { type: "content_block_delta", index, delta };
    yield { type: "content_block_stop", index };
  }
  const reason = cutOff ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn";
  yield { type: "message_delta", delta: { stop_reason: reason }, usage: tokens };
  yield { type: "message_stop" };
}

function* responses({ id, chunks, calls, usage, cutOff }: Answer): Generator<Event> {
  yield { type: "response.created", response: { id } };
  if (chunks.length > 0) {
    const item = { type: "message", id: `msg_${id}`, role: "assistant", content: [] };
    const part = { type: "output_text", text: "" };
    yield { type: "response.output_item.added", output_index: 0, item };
    yield { type: "response.content_part.added", output_index: 0, part };
    for (const delta of chunks) yield { type: "response.output_text.delta", output_index: 0, delta };
    const content = [{ ...part, text: chunks.join("") }];
    yield { type: "response.output_item.done", output_index: 0, item: { ...item, content } };
  }
  for (const [position, call] of calls.entries()) {
    const item = { type: "function_call", id: `fc_${call.id}`, call_id: call.id, name: call.name, arguments: "" };
    const done = { ...item, arguments: JSON.stringify(call.arguments) };
    yield { type: "response.output_item.added", output_index: position + 1, item };
    yield { type: "response.output_item.done", output_index: position + 1, item: done };
  }
  const tokens = { input_tokens: usage.input, output_tokens: usage.output, total_tokens: usage.input + usage.output };
  const end = cutOff ? { status: "incomplete", incomplete_details: { reason: "max_output_tokens" } } : {};
  yield { type: "response.completed", response: { id, status: "completed", usage: tokens, ...end } };
}

function* completions({ id, chunks, calls, usage, cutOff }: Answer): Generator<Event> {
  for (const content of chunks) yield { id, choices: [{ index: 0, delta: { content } }] };
  for (const [index, call] of calls.entries()) {
    const named = { name: call.name, arguments: JSON.stringify(call.arguments) };
    const delta = { tool_calls: [{ index, id: call.id, type: "function", function: named }] };
    yield { id, choices: [{ index: 0, delta }] };
  }
  const reason = cutOff ? "length" : calls.length > 0 ? "tool_calls" : "stop";
  const tokens = { prompt_tokens: usage.input, completion_tokens: usage.output };
  yield { id, choices: [{ index: 0, delta: {}, finish_reason: reason }], usage: tokens };
}

const WRITERS = { "anthropic-messages": anthropic, "openai-responses": responses, "openai-completions": completions };

export function* streamOf(api: Api, answer: Answer): Generator<string> {
  for (const event of WRITERS[api](answer)) {
    yield `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  }
  if (api === "openai-completions") yield "data: [DONE]\n\n";
}
