// Finds the logs that Claude Code and Codex keep, from file names and dates alone.
import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import type { Source } from "../conversation.ts";

export interface Log {
  source: Source;
  path: string;
  id: string;
  modified: number;
  bytes: number;
}

export const claudeProjects = () => join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "projects");
export const codexHome = () => process.env.CODEX_HOME || join(homedir(), ".codex");

/** Claude Code's folder name for a project, without the hash that it adds to a name that it cuts. */
export const claudeFolderName = (cwd: string) => cwd.replace(/[^A-Za-z0-9]/g, "-").slice(0, 200);

const ROLLOUT = /^rollout-.*?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})(?:_([\da-f-]{36}))?\.jsonl(?:\.zst)?$/i;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return [];
    throw error;
  }
}

export interface Rollout {
  path: string;
  name: string;
  threadId: string;
  /** What a `history_base` calls this file. */
  segmentId: string;
}

/** The Codex logs in a folder and in its year, month and day folders. */
export function rolloutsIn(folder: string): Rollout[] {
  return namesIn(folder).flatMap((name) => {
    const path = folder + sep + name;
    const [, threadId, segmentId] = ROLLOUT.exec(name) ?? [];
    if (threadId) return { path, name, threadId, segmentId: segmentId ?? threadId };
    return /^\d+$/.test(name) ? rolloutsIn(path) : [];
  });
}

export const rolloutsOfHome = (home: string) =>
  ["sessions", "archived_sessions"].flatMap((folder) => rolloutsIn(join(home, folder)));

/** The Codex home that a log lies in, which need not be this user's. */
export const codexHomeOf = (path: string) => /^(.*)[/\\](?:archived_)?sessions[/\\]/.exec(path)?.[1] ?? codexHome();

function describe(source: Source, path: string, id: string): Log | [] {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size > 0 ? { source, path, id, modified: stats.mtimeMs, bytes: stats.size } : [];
}

function claudeLogs(cwd?: string): Log[] {
  const root = claudeProjects();
  const folders = namesIn(root).filter((name) => !cwd || name.slice(0, 200) === claudeFolderName(cwd));
  return folders.flatMap((name) => {
    const folder = join(root, name);
    const files = namesIn(folder).filter((file) => file.endsWith(".jsonl") && !file.startsWith("agent-"));
    return files.flatMap((file) => describe("claude", folder + sep + file, file.slice(0, -".jsonl".length)));
  });
}

function codexLogs(): Log[] {
  // A reverted thread has several files. The live one has the latest time, and then the latest segment id, in its name.
  const live = new Map<string, Rollout>();
  for (const rollout of rolloutsOfHome(codexHome())) {
    if (rollout.name > (live.get(rollout.threadId)?.name ?? "")) live.set(rollout.threadId, rollout);
  }
  return [...live.values()].flatMap(({ path, threadId }) => describe("codex", path, threadId));
}

/** Newest first. `cwd` narrows Claude Code's logs only: a Codex log names its project inside. */
export function findLogs({ source, cwd }: { source?: Source; cwd?: string } = {}): Log[] {
  const logs = [...(source === "codex" ? [] : claudeLogs(cwd)), ...(source === "claude" ? [] : codexLogs())];
  return logs.sort((a, b) => b.modified - a.modified);
}
