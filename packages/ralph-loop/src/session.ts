// What a loop reads from and writes to Pi's session.
import { type AssistantMessage, isRetryableAssistantError, type ToolResultMessage } from "@mariozechner/pi-ai";
import type { ExtensionContext, SessionEntry, SessionManager } from "@mariozechner/pi-coding-agent";
import { plainLine } from "@pi-slices/shared/text";
import { shorten } from "./format.ts";
import { CLEARED } from "./prompt.ts";
import type { LoopState } from "./state.ts";

const MESSAGE_TYPE = "ralph-loop";

export const loopMessage = (loop: string, content: string) => ({
  customType: MESSAGE_TYPE,
  content,
  display: true,
  details: { loop },
});

export const textOf = (content: string | { type: string; text?: string }[]) =>
  typeof content === "string" ? content : content.flatMap(({ text }) => text ?? []).join("\n");

export const isFailedWrite = ({ toolName, isError }: ToolResultMessage) =>
  isError && (toolName === "write" || toolName === "edit");

function* newestFirst({ sessionManager }: ExtensionContext): Generator<SessionEntry> {
  let entry = sessionManager.getLeafEntry();
  for (; entry; entry = entry.parentId ? sessionManager.getEntry(entry.parentId) : undefined) yield entry;
}

/** Dollars spent after an entry: on responses, and also on compaction, cache warming and tools that call models. */
export function costSince(ctx: ExtensionContext, entryId: string | null): number {
  let cost = 0;
  for (const entry of newestFirst(ctx)) {
    if (entry.id === entryId) break;
    const spender = entry.type === "message" ? entry.message : entry;
    if ("usage" in spender) cost += spender.usage?.cost.total ?? 0;
  }
  return cost;
}

export function priceWarning({ model }: ExtensionContext, { maxCost }: LoopState): string {
  if (maxCost === undefined || !model || model.cost.input > 0 || model.cost.output > 0) return "";
  return `Pi has no price for ${model.id}, so --max-cost cannot stop this loop. Use --max-time.`;
}

/** Pi takes a failed response out of the context when it sets out to retry it. */
export function wasTakenBack(ctx: ExtensionContext, entryId: string): boolean {
  for (const entry of newestFirst(ctx)) {
    if (entry.id === entryId) break;
    if (entry.type === "context_edit" && entry.targetId === entryId) return true;
  }
  return false;
}

const loopOf = (entry: SessionEntry) =>
  entry.type === "custom_message" && entry.customType === MESSAGE_TYPE
    ? (entry.details as { loop?: string } | undefined)?.loop
    : undefined;

export function lastLoopName(ctx: ExtensionContext): string | undefined {
  return [...newestFirst(ctx)].map(loopOf).find(Boolean);
}

/** What the user has typed since a loop stopped in this session, such as the answer to what blocked it. */
export function typedSinceStop(ctx: ExtensionContext, loop: string): string[] {
  const typed: string[] = [];
  for (const entry of newestFirst(ctx)) {
    if (entry.type === "message" && entry.message.role === "user") typed.unshift(textOf(entry.message.content));
    if (loopOf(entry)) return loopOf(entry) === loop ? typed : [];
  }
  return [];
}

/** A compaction that keeps nothing, for the end of a turn. The session file keeps everything. */
export const CLEAR_CONTEXT = { type: "compaction", summary: CLEARED, firstKeptEntryId: null } as const;

/** The same while Pi is idle, for which its extension API has no call. */
export function clearIdleContext(ctx: ExtensionContext): void {
  const session = ctx.sessionManager as SessionManager;
  if (session.buildSessionProjection().messages.every(({ role }) => role === "system")) return;
  session.appendCompaction(CLEARED, null, ctx.getContextUsage()?.tokens ?? 0, undefined, true);
}

// Pi does not retry a plan's usage limit, which lasts for hours, nor a quota that says when it ends. A loop has the time.
const PASSES_IN_TIME = /^(?:408|5\d\d)\b|usage.?limit|(?:retry|try again|resets?) (?:in|after|at) ~?\d/i;

export function readFailure(response: AssistantMessage) {
  const error = response.errorMessage ?? "unknown error";
  const readable = error.replace(/\{.*"message":\s*"((?:[^"\\]|\\.)*)".*/s, "$1");
  return {
    message: shorten(plainLine(readable), 300),
    curable: isRetryableAssistantError(response) || PASSES_IN_TIME.test(error),
  };
}
