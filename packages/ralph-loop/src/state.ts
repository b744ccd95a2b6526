// The format of `.ralph/<name>.state.json`. The fields down to `completedAt` are shared with other Ralph extensions.
import { type Static, Type } from "typebox";
import { checkShape, parseJson } from "./json.ts";

const VERSION = 1;
const Count = Type.Integer({ minimum: 0 });
const Amount = Type.Number({ minimum: 0 });

const CheckResult = Type.Object({ passed: Type.Boolean(), summary: Type.String(), output: Type.String() });

const LoopState = Type.Object({
  name: Type.String(),
  /** Empty for `/until`. */
  taskFile: Type.String(),
  /** The one under way or, with `iterationFinished`, the last. */
  iteration: Count,
  /** 0 is no limit. */
  maxIterations: Count,
  itemsPerIteration: Count,
  reflectEvery: Count,
  reflectInstructions: Type.String(),
  status: Type.Enum(["active", "paused", "completed", "stopped", "limit", "stuck", "blocked"]),
  startedAt: Type.String(),
  lastReflectionAt: Count,
  completedAt: Type.Optional(Type.String()),

  until: Type.Optional(Type.String({ minLength: 1 })),
  checkTimeoutMs: Type.Number({ minimum: 1 }),
  maxCost: Type.Optional(Amount),
  maxTimeMs: Type.Optional(Amount),
  context: Type.Enum(["fresh", "keep"]),
  commit: Type.Boolean(),

  reason: Type.Optional(Type.String()),
  cost: Amount,
  elapsedMs: Amount,
  iterationFinished: Type.Boolean(),
  unchangedIterations: Count,
  failuresInARow: Count,
  note: Type.String(),
  steering: Type.Array(Type.String()),
  lastCheck: Type.Optional(CheckResult),
  /** Why the loop, and not the model, ended the last attempt. */
  cutShort: Type.Optional(Type.String()),
  commitError: Type.Optional(Type.String()),
});

export type CheckResult = Static<typeof CheckResult>;
export type LoopState = Static<typeof LoopState>;
export type StopStatus = Exclude<LoopState["status"], "active">;

export function newState(name: string, taskFile: string): LoopState {
  return {
    name,
    taskFile,
    iteration: 1,
    maxIterations: 50,
    itemsPerIteration: 0,
    reflectEvery: 0,
    reflectInstructions:
      "Before you go on, step back. Is the work so far sound? What keeps going wrong? Is the plan still the shortest " +
      "way to the goal? Write your conclusions into the task file or your hand-over note.",
    status: "active",
    startedAt: new Date().toISOString(),
    lastReflectionAt: 0,
    checkTimeoutMs: 10 * 60_000,
    context: "fresh",
    commit: false,
    cost: 0,
    elapsedMs: 0,
    iterationFinished: false,
    unchangedIterations: 0,
    failuresInARow: 0,
    note: "",
    steering: [],
  };
}

/** Fills in what another extension's file lacks, and keeps the fields that it adds. */
export function parseState(text: string): LoopState {
  const object = checkShape(Type.Record(Type.String(), Type.Unknown()), parseJson(text));
  const { version, active, ...fields } = Object.fromEntries(Object.entries(object).filter(([, each]) => each !== null));
  if (Number(version) > VERSION) throw new Error(`it has version ${version}, from a newer ralph-loop`);
  checkShape(Type.Pick(LoopState, ["name", "taskFile", "iteration"]), fields);
  return checkShape(LoopState, { ...newState("", ""), status: active ? "active" : "paused", ...fields });
}

export function serializeState(state: LoopState): string {
  return `${JSON.stringify({ version: VERSION, ...state, active: state.status === "active" }, null, 2)}\n`;
}
