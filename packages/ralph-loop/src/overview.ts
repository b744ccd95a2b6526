// `/ralph list` and `/ralph status`.
import { count, plainLine } from "@pi-slices/shared/text";
import { resumeCommand, summary, terms } from "./format.ts";
import { isRunning } from "./lock.ts";
import type { Loop } from "./loop.ts";
import { listLoops, readLog, type StoredLoop } from "./store.ts";

const LOG_LINES_SHOWN = 60;

async function headline(stored: StoredLoop, running: Loop | undefined): Promise<string> {
  const { id, saved, problem = "" } = stored;
  if (running?.id === id) return `${id}: active · ${summary(running.state)}`;
  if (!saved) return plainLine(`${id}: ${problem}`);
  const name = saved.name === id ? id : `${saved.name} (${id})`;
  let detail = saved.reason;
  if (saved.status === "active") {
    detail = (await isRunning(stored)) ? "running in another Pi" : `not running, go on with ${resumeCommand(id)}`;
  }
  return plainLine(`${name}: ${saved.status} · ${summary(saved)}${detail ? ` · ${detail}` : ""}`);
}

export async function describeAll(folder: string, running?: Loop): Promise<string> {
  return (await Promise.all(listLoops(folder).map((stored) => headline(stored, running)))).join("\n");
}

export async function describeOne(stored: StoredLoop, running?: Loop): Promise<string> {
  const state = running?.id === stored.id ? running.state : stored.saved;
  if (!state) throw new Error(stored.problem);
  const log = readLog(stored);
  const hidden = log.length - LOG_LINES_SHOWN;
  return [
    await headline(stored, running),
    terms(state),
    ...state.steering.map((text) => `You said: ${plainLine(text)}`),
    ...(hidden > 0 ? [`(${count(hidden, "earlier line")} in ${stored.log})`] : []),
    ...log.slice(-LOG_LINES_SHOWN),
  ].join("\n");
}
