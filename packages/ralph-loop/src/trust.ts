// The project's state file can come from a clone or from the model. What this user started is known from a second
// copy of the state, in Pi's agent folder.
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { getAgentDir } from "@mariozechner/pi-coding-agent";
import { errorMessage } from "@pi-slices/shared/text";
import type { Options } from "./options.ts";
import type { LoopState } from "./state.ts";
import { type LoopFiles, readState, writeState } from "./store.ts";

const copyPath = ({ key }: LoopFiles) => join(getAgentDir(), "ralph-loop", `${key}.json`);

export function saveState(files: LoopFiles, state: LoopState): void {
  writeState(copyPath(files), state);
  writeState(files.state, state);
}

export function readOwnCopy(files: LoopFiles): LoopState | undefined {
  const path = copyPath(files);
  try {
    return existsSync(path) ? readState(path) : undefined;
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${errorMessage(error)}. Delete it, and the loop will ask for approval.`, {
      cause: error,
    });
  }
}

export const forgetOwnCopy = (files: LoopFiles) => rmSync(copyPath(files), { force: true });

/** What `state` would do that this user has neither started before nor typed now. */
export function unapproved(state: LoopState, own: LoopState | undefined, typed: Options, taskIsOutside: boolean) {
  const check = state.until !== own?.until && !typed.until;
  return [
    check && (state.until ? "run a check" : "drop its check"),
    state.commit && !own?.commit && !typed.commit && "make commits",
    taskIsOutside && state.taskFile !== own?.taskFile && "read a file outside the project",
  ].filter(Boolean);
}
