// Every decision of a loop, as pure functions of its state.
import { formatCost, formatDuration } from "./format.ts";
import type { CheckResult, LoopState, StopStatus } from "./state.ts";

const STUCK_AFTER = 3;
const FIRST_WAIT_MS = 5_000;
const LONGEST_WAIT_MS = 15 * 60_000;

/** What an iteration did. */
export interface Evidence {
  changed: boolean;
  declaredComplete: boolean;
  allTicked: boolean;
  note: string;
  blockedBy?: string;
  check?: CheckResult;
  cutShort?: string;
  commitError?: string;
}

/** A state that is no longer `active` says in `reason` why the loop stopped. */
export function stopped(state: LoopState, status: StopStatus, reason: string): LoopState {
  return { ...state, status, reason };
}

/** Stops the loop if its money or time is used up. */
export function withinBudget(state: LoopState): LoopState {
  const { cost, maxCost = Infinity, elapsedMs, maxTimeMs = Infinity } = state;
  // Eight dimes add up to a little less than 0.8.
  if (cost + 1e-9 >= maxCost) return stopped(state, "limit", `--max-cost ${formatCost(maxCost)} is spent`);
  if (elapsedMs >= maxTimeMs) return stopped(state, "limit", `--max-time ${formatDuration(maxTimeMs)} is up`);
  return state;
}

/** Moves to the next iteration, or back to the start of an unfinished one, if the limits allow it. */
export function beginIteration(state: LoopState): LoopState {
  const { maxIterations, reflectEvery } = state;
  const iteration = Math.max(1, state.iteration + Number(state.iterationFinished));
  const funded = withinBudget(state);
  if (funded.status !== "active") return funded;
  if (maxIterations > 0 && iteration > maxIterations) {
    return stopped(state, "limit", `--max-iterations ${maxIterations} is reached`);
  }
  const reflects = reflectEvery > 0 && iteration > 1 && (iteration - 1) % reflectEvery === 0;
  const lastReflectionAt = reflects ? iteration : state.lastReflectionAt;
  return { ...state, iteration, iterationFinished: false, lastReflectionAt };
}

function proofOfCompletion({ taskFile, until }: LoopState, evidence: Evidence): string | undefined {
  if (evidence.commitError || (until && !evidence.check?.passed)) return undefined;
  if (!taskFile) return until && "the check passes";
  if (!evidence.allTicked && !evidence.declaredComplete) return undefined;
  const claim = evidence.allTicked ? "every box is ticked" : "the model declared it complete";
  return until ? `${claim} and the check passes` : `${claim} (there was no check)`;
}

export function afterIteration(before: LoopState, evidence: Evidence): LoopState {
  const state: LoopState = {
    ...before,
    iterationFinished: true,
    unchangedIterations: evidence.changed ? 0 : before.unchangedIterations + 1,
    note: evidence.note || before.note,
    lastCheck: evidence.check,
    cutShort: evidence.cutShort,
    commitError: evidence.commitError,
  };
  if (evidence.blockedBy) return stopped(state, "blocked", evidence.blockedBy);
  const proof = proofOfCompletion(state, evidence);
  if (proof) return stopped(state, "completed", proof);
  if (state.unchangedIterations >= STUCK_AFTER) {
    return stopped(state, "stuck", `${STUCK_AFTER} iterations changed neither the task, the commits nor the files`);
  }
  return beginIteration(state);
}

/** How long to wait before asking the provider again. */
export function waitMs({ failuresInARow }: LoopState): number {
  return Math.min(FIRST_WAIT_MS * 2 ** (failuresInARow - 1), LONGEST_WAIT_MS);
}

export function afterFailure(before: LoopState, failure: { message: string; curable: boolean }): LoopState {
  if (!failure.curable) return stopped(before, "paused", `an error that waiting cannot cure: ${failure.message}`);
  const state = withinBudget({ ...before, failuresInARow: before.failuresInARow + 1 });
  if (state.status !== "active" || state.elapsedMs + waitMs(state) < (state.maxTimeMs ?? Infinity)) return state;
  return stopped(state, "limit", `--max-time would be up before the next try after: ${failure.message}`);
}

export function resumed(state: LoopState): LoopState {
  return beginIteration({ ...state, status: "active", reason: undefined, unchangedIterations: 0, failuresInARow: 0 });
}

export const EXIT_CODES: Record<LoopState["status"], number> = {
  completed: 0,
  active: 1,
  paused: 1,
  stopped: 1,
  limit: 2,
  stuck: 3,
  blocked: 3,
};
