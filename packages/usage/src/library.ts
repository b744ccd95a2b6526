// All the sessions in a folder: from the cache where a file is unchanged, and read again where it is not.
import { setImmediate as nextTurn } from "node:timers/promises";
import { getAgentDir } from "@mariozechner/pi-coding-agent";
import type { Progress } from "@pi-slices/shared/screen/progress";
import { type CachedSession, cachePath, encodeCache, readCache } from "./cache.ts";
import { findSessionFiles, type Problem, type SessionFile, unreadable } from "./session-folder.ts";

const SLICE_MS = 30;

const sizeOf = (files: SessionFile[]) => files.reduce((sum, { size }) => sum + size, 0);

/** Stops early, with what it has, when the user cancels. */
async function readFiles(files: SessionFile[], progress?: Progress) {
  const sessions: CachedSession[] = [];
  const problems: Problem[] = [];
  if (files.length === 0) return { sessions, problems };
  const { readSession } = await import("./session-file.ts");
  const totalBytes = sizeOf(files);
  let doneBytes = 0;
  let sliceEnd = performance.now() + SLICE_MS;

  async function afterPiece(size: number, filesDone: number) {
    doneBytes += size;
    if (performance.now() < sliceEnd) return;
    progress?.report(doneBytes, totalBytes, `${filesDone} of ${files.length} files`);
    await nextTurn();
    progress?.signal.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  }

  for (const [index, { path, stamp }] of files.entries()) {
    try {
      sessions.push({ ...(await readSession(path, (size) => afterPiece(size, index))), path, stamp });
    } catch (error) {
      if (progress?.signal.aborted) break;
      problems.push(unreadable(path, error));
    }
  }
  return { sessions, problems };
}

async function saveCache(path: string, sessions: CachedSession[]): Promise<string | undefined> {
  try {
    const { writeAtomically } = await import("@pi-slices/shared/atomic-write");
    writeAtomically(path, encodeCache(sessions), 0o600);
    return undefined;
  } catch (error) {
    return `${path} cannot be written (${(error as NodeJS.ErrnoException).code}), so /usage will be slow to open.`;
  }
}

export function openLibrary(folder: string, runningSession?: string) {
  const { files, problems } = findSessionFiles(folder, runningSession);
  const path = cachePath(getAgentDir(), folder);
  const cache = new Map(readCache(path).map((session) => [session.path, session]));
  let sessions: CachedSession[] = [];
  const changed: SessionFile[] = [];
  for (const file of files) {
    const cached = cache.get(file.path);
    if (cached?.stamp === file.stamp) sessions.push(cached);
    else changed.push(file);
    cache.delete(file.path);
  }
  const unreadBytes = sizeOf(changed);
  // Reading a little again is quicker than writing the cache. But a deleted session's title must not stay in it.
  let worthSaving = unreadBytes > sizeOf(files) / 200 || cache.size > 0;

  /** Undefined if the user cancels. What was read until then can still be saved. */
  async function read(progress?: Progress) {
    const fresh = await readFiles(changed, progress);
    sessions = sessions.concat(fresh.sessions);
    return progress?.signal.aborted ? undefined : { sessions, problems: [...problems, ...fresh.problems] };
  }

  /** Writes the cache, at most once. Gives the reason if it cannot. */
  async function save() {
    if (!worthSaving) return undefined;
    worthSaving = false;
    return saveCache(path, sessions);
  }

  return { unreadBytes, read, save };
}
