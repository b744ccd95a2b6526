// What the user reads about a loop.
import { count, plainLine } from "@pi-slices/shared/text";
import { quote } from "shlex";
import type { Evidence } from "./decide.ts";
import type { LoopState } from "./state.ts";
import type { Task } from "./task.ts";

export function shorten(text: string, length: number): string {
  const characters = Array.from(text.slice(0, 2 * length + 1));
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}

export const formatCost = (dollars: number) => `$${dollars.toFixed(dollars > 0 && dollars < 0.01 ? 4 : 2)}`;

/** "45s", "2m5s", "1h30m", "8h". */
export function formatDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  const part = (amount: number, unit: string) => (amount >= 1 ? `${Math.floor(amount)}${unit}` : "");
  const rest = seconds < 3600 ? part(seconds % 60, "s") : "";
  return part(seconds / 3600, "h") + part((seconds % 3600) / 60, "m") + rest || "0s";
}

const joined = (parts: unknown[]) => plainLine(parts.filter(Boolean).join(" · "));

export const position = ({ iteration, maxIterations }: LoopState) =>
  `iteration ${iteration}${maxIterations > 0 ? `/${maxIterations}` : ""}`;

function spending({ cost, maxCost, elapsedMs, maxTimeMs }: LoopState): string {
  return joined([
    formatCost(cost) + (maxCost ? ` of ${formatCost(maxCost)}` : ""),
    formatDuration(elapsedMs) + (maxTimeMs ? ` of ${formatDuration(maxTimeMs)}` : ""),
  ]);
}

const progress = (task?: Task) => (task?.total ? `${task.done}/${task.total} done` : "");

export const summary = (state: LoopState, task?: Task) => joined([position(state), progress(task), spending(state)]);

/** Control characters are spelt out, so that what is approved is what runs. */
const spelt = (text: string) => text.replace(/\p{C}/gu, (each) => `\\u{${each.codePointAt(0)?.toString(16)}}`);

export function terms(state: LoopState): string {
  const limits = [
    state.maxIterations > 0 ? count(state.maxIterations, "iteration") : "no limit on iterations",
    state.maxCost === undefined ? "no limit on cost" : formatCost(state.maxCost),
    state.maxTimeMs === undefined ? "no limit on time" : formatDuration(state.maxTimeMs),
  ];
  return [
    state.taskFile && `Task: ${spelt(state.taskFile)}`,
    `Check: ${state.until ? `${spelt(state.until)} (time-out ${formatDuration(state.checkTimeoutMs)})` : "none"}`,
    `Limits: ${limits.join(", ")}`,
    state.commit && "Commits each iteration",
  ]
    .filter(Boolean)
    .join("\n");
}

/** An iteration in one line, for the log and for a pipe. */
export function iterationRow(state: LoopState, task: Task | undefined, evidence: Evidence, commit?: string): string {
  return joined([
    summary(state, task),
    evidence.check && `check ${evidence.check.summary}`,
    !evidence.changed && "no change",
    evidence.cutShort && `cut short: ${evidence.cutShort}`,
    commit && `commit ${commit}`,
    evidence.commitError && "commit failed",
    task?.problem && "task unreadable",
    shorten(plainLine(evidence.note), 100),
  ]);
}

export const resumeCommand = (id: string) => `/ralph resume ${quote(id)}`;

export const statusCommand = (id: string) => `/ralph status ${quote(id)}`;

const VERDICTS = { limit: "stopped at a limit", stuck: "is stuck", blocked: "is blocked" };

/** Why a loop is not running, and what to do next. */
export function ending(id: string, state: LoopState, task?: Task): string {
  const { status, reason = "" } = state;
  const verdict = VERDICTS[status as keyof typeof VERDICTS] ?? status;
  const raise = status === "limit" ? ` ${reason.split(" ")[0]} <more>` : "";
  const lines = [plainLine(`Loop ${id} ${verdict}: ${reason}`), summary(state, task)];
  return [...lines, ...(status === "completed" ? [] : [`To go on: ${resumeCommand(id)}${raise}`])].join("\n");
}

export function widgetLines(id: string, state: LoopState, task: Task | undefined, notices: string[]): string[] {
  const filled = task?.total ? Math.floor((12 * task.done) / task.total) : 0;
  const command = shorten(plainLine(state.until ?? ""), 28);
  const details = joined([
    task?.total && `${"█".repeat(filled)}${"░".repeat(12 - filled)} ${progress(task)}`,
    command && `check: ${command} ${state.lastCheck?.summary ?? "not run yet"}`,
  ]);
  return [joined([`Ralph ${id}`, summary(state), "Esc pauses"]), details, ...notices.map(plainLine)].filter(Boolean);
}
