// From what the user typed to the path of a log.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { errorMessage } from "@pi-slices/shared/text";
import { type Source, SOURCE_NAMES } from "../conversation.ts";
import { claudeProjects, codexHome, findLogs, type Log } from "./catalog.ts";
import { belongsTo, mayBelongTo, peek } from "./peek.ts";

export function parseSource(value: string | undefined): Source | undefined {
  const source = value?.toLowerCase();
  if (source === undefined || source === "claude" || source === "codex") return source;
  throw new Error(`--source is "claude" or "codex", not "${value}".`);
}

function searched(source?: Source) {
  const places = { claude: claudeProjects(), codex: codexHome() };
  return source ? places[source] : Object.values(places).join(" or ");
}

function latest(cwd: string, source: Source | undefined, warnings: string[]): string {
  function isOurs(log: Log) {
    try {
      const conversation = mayBelongTo(log, cwd) && peek(log);
      return conversation && belongsTo(log, conversation, cwd);
    } catch (error) {
      warnings.push(`Could not tell whose ${log.path} is: ${errorMessage(error)}`);
      return false;
    }
  }
  const found = findLogs({ source, cwd }).find(isOurs);
  if (found) return found.path;
  const tools = source ? SOURCE_NAMES[source] : "Claude Code or Codex";
  const advice = "Give a log's path, or pick from all projects with /import-session.";
  throw new Error([`No ${tools} conversation of ${cwd} is in ${searched(source)}. ${advice}`, ...warnings].join("\n"));
}

function withId(id: string, source?: Source): string {
  const matches = findLogs().filter((log) => log.id.toLowerCase().startsWith(id.toLowerCase()));
  // A match in the other tool is kept, so that reading it can say that `--source` is wrong.
  const candidates = matches.some((log) => log.source === source)
    ? matches.filter((log) => log.source === source)
    : matches;
  const ids = [...new Set(candidates.map((log) => log.id))];
  const found = candidates.find((log) => log.id === id || ids.length === 1);
  if (found) return found.path;
  if (ids.length > 1)
    throw new Error(`"${id}" starts ${ids.length} session ids, such as ${ids[0]} and ${ids[1]}. Give more of it.`);
  throw new Error(`Cannot import ${id}: there is no such file, and no session with that id in ${searched(source)}.`);
}

/** `target` is a path, a session id or its start, or `latest`. */
export function locate(target: string, cwd: string, source?: Source): { path: string; warnings: string[] } {
  const warnings: string[] = [];
  if (target.toLowerCase() === "latest") return { path: latest(cwd, source, warnings), warnings };
  const path = resolve(cwd, target.replace(/^~(?=[/\\])/, homedir));
  return { path: /^[\w-]+$/.test(target) && !existsSync(path) ? withId(target, source) : path, warnings };
}
