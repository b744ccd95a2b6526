// Ties a loop to Pi's events, for as long as it runs. The whole loop is one run of Pi's agent.
//
// Checks run in `turn_end` and waits in `turn_start`, where Pi has an abort signal. `agent_before_settle` has none, and
// Pi awaits it before it quits or changes session, so a long wait there would hang Pi.
import { type AssistantMessage, isContextOverflow } from "@mariozechner/pi-ai";
import type { BoundaryResult, ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { writeStdout } from "@pi-slices/shared/output";
import { EXIT_CODES } from "./decide.ts";
import { statusCommand } from "./format.ts";
import type { Loop } from "./loop.ts";
import { afterResponse, commandTimeoutSeconds, NEW_PACE, overrun, shouldWrapUp } from "./pace.ts";
import { GO_ON, WRAP_UP, WRITE_FAILED } from "./prompt.ts";
import { CLEAR_CONTEXT, isFailedWrite, loopMessage, readFailure, textOf, wasTakenBack } from "./session.ts";

/**
 * `promptIsDue` is for a loop that the model starts in mid-turn.
 * `onSettled` learns whether the loop was cut off from outside, as by Esc.
 */
export function drive(pi: ExtensionAPI, loop: Loop, promptIsDue: boolean, onSettled: (interrupted: boolean) => void) {
  let last: { response: AssistantMessage; entryId: string } | undefined;
  let outage: string | undefined;
  let isAnsweringUser = false;
  let isPromptAnswered = false;
  let isHeldBack = false;
  let pace = NEW_PACE;
  const notTyped = new Set<string>();

  function remind({ entries = [] }: BoundaryResult, text: string): BoundaryResult {
    return { entries: [...entries, { type: "custom_message", ...loopMessage(loop.id, text) }], continue: true };
  }

  function prompt({ entries = [] }: BoundaryResult, context = loop.state.context): BoundaryResult | undefined {
    if (!loop.isActive) return undefined;
    isPromptAnswered = false;
    const clear = context === "fresh" ? [CLEAR_CONTEXT] : [];
    return { entries: [...entries, ...clear, { type: "custom_message", ...loop.prompt() }], continue: true };
  }

  const subscriptions = [
    pi.on("input", ({ text, source }) => {
      if (source === "extension") notTyped.add(text);
    }),

    // Not at `input`: until a message is delivered, the user can take it back.
    pi.on("message_start", async ({ message }) => {
      const text = message.role === "user" ? textOf(message.content) : "";
      if (text.trim() && !notTyped.delete(text)) await loop.guarded(() => loop.steer(text));
    }),

    pi.on("model_select", () => loop.warnIfUnpriced()),

    pi.on("turn_start", async (_event, ctx) => {
      await loop.guarded(async () => {
        const cause = outage;
        outage = undefined;
        if (cause) await loop.waitOut(cause);
        loop.enforceBudget();
      });
      // A stopped loop sends nothing more, except a message that the user typed during the last check.
      isAnsweringUser ||= loop.state.status === "completed" && ctx.hasPendingMessages();
      isHeldBack = !loop.isActive && !isAnsweringUser;
      if (isHeldBack) ctx.abort();
    }),

    // The request that was held back above would show as an error, which it is not.
    pi.on("message_end", ({ message }) => {
      if (!isHeldBack || message.role !== "assistant") return undefined;
      return { message: { ...message, stopReason: "stop", errorMessage: undefined } };
    }),

    pi.on("tool_call", async ({ toolName, input }) => {
      await loop.guarded(() => {
        loop.saveSpending();
        if (toolName !== "ralph_done") loop.enforceBudget();
        if (toolName === "bash") input.timeout ??= commandTimeoutSeconds(loop.state.checkTimeoutMs);
      });
      if (loop.isActive || isAnsweringUser) return undefined;
      return { block: true, terminate: true, reason: `The loop has stopped: ${loop.state.reason}` };
    }),

    pi.on("turn_end", (event, ctx) =>
      loop.guarded(async () => {
        const { message: response, messageEntryId: entryId } = event;
        if (response.role !== "assistant") return undefined;
        last = { response, entryId };
        if (event.outcome !== "completed" || ctx.signal?.aborted) return undefined;
        loop.finishTurn();
        if (promptIsDue) {
          promptIsDue = false;
          return prompt(event);
        }
        isPromptAnswered = true;
        pace = afterResponse(pace, response, event.toolResults);
        // The model called ralph_done before it knew, and a cleared context would take the error away unread.
        const isPremature = loop.isHandingOver && event.toolResults.some(isFailedWrite);
        const hasEnded = (loop.isHandingOver && !isPremature) || event.toolResults.length === 0;
        loop.isHandingOver = false;
        const cutShort = hasEnded ? undefined : overrun(pace);
        if (isPremature && !cutShort) return remind(event, WRITE_FAILED);
        if (!hasEnded && !cutShort) return shouldWrapUp(pace) ? remind(event, WRAP_UP) : undefined;
        // What the user has just typed is answered in this iteration, before anything is judged.
        if (ctx.hasPendingMessages()) return undefined;
        pace = NEW_PACE;
        await loop.finishIteration(cutShort ? "" : textOf(response.content), cutShort);
        return prompt(event);
      }),
    ),

    // Reached after Pi's own retries have failed, or when another extension's tool has ended the turn.
    pi.on("agent_before_settle", (event, ctx) =>
      loop.guarded((): BoundaryResult | undefined => {
        if (!last || event.outcome === "aborted") return undefined;
        const { response, entryId } = last;
        if (event.outcome === "completed") return remind(event, GO_ON);
        // Pi could not compact. A cleared context cures that, unless the prompt alone is too long.
        if (isPromptAnswered && isContextOverflow(response)) {
          loop.startOver("the conversation outgrew the model's context");
          return prompt(event, "fresh");
        }
        const failure = readFailure(response);
        // Pi meant to retry and did not, so Esc ended its wait.
        if (failure.curable && wasTakenBack(ctx, entryId)) return undefined;
        loop.failed(failure);
        if (!loop.isActive) return undefined;
        outage = failure.message;
        const omit = { type: "context_edit", targetId: entryId, replacement: null } as const;
        return { entries: [...event.entries, omit], continue: true };
      }),
    ),

    pi.on("session_compact_failed", ({ aborted }) => {
      if (aborted) loop.stop("paused", "compaction was cancelled");
    }),

    pi.on("agent_settled", async (_event, ctx) => {
      const interrupted = loop.isActive;
      loop.stop("paused", "it was interrupted");
      for (const unsubscribe of subscriptions) unsubscribe();
      // As the last message, this also keeps print mode from taking an aborted response for an error.
      pi.sendMessage(loopMessage(loop.id, `${loop.ending()}\nThe log: ${statusCommand(loop.id)}`));
      if (loop.state.status !== "completed") pi.events.emit("pi-slices:run-unfinished", {});
      onSettled(interrupted);
      if (ctx.hasUI) return;
      process.exitCode = EXIT_CODES[loop.state.status];
      if (ctx.mode === "print") await writeStdout(`${loop.ending()}\n`);
    }),
  ];
}

/** `/compact` aborts the run just as Esc does, and shows itself only by the compaction that follows at once. */
export function afterManualCompaction(pi: ExtensionAPI, goOn: (ctx: ExtensionContext) => void): void {
  const deadline = Date.now() + 1000;
  let hasBegun = false;
  const end = (ctx: ExtensionContext, cancelled: boolean) => {
    for (const unsubscribe of subscriptions) unsubscribe();
    if (!cancelled && (hasBegun || Date.now() < deadline)) goOn(ctx);
  };
  const subscriptions = [
    pi.on("session_before_compact", () => void (hasBegun = Date.now() < deadline)),
    pi.on("session_compact", (_event, ctx) => end(ctx, false)),
    pi.on("session_compact_failed", ({ aborted }, ctx) => end(ctx, aborted)),
    pi.on("agent_start", (_event, ctx) => end(ctx, true)),
  ];
}
