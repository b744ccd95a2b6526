// Where Pi keeps sessions, and the files there.
import { type Dirent, readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";
import { getAgentDir, SettingsManager } from "@mariozechner/pi-coding-agent";

const MAX_FOLDERS = 50_000;

export interface Problem {
  path: string;
  reason: string;
}

export interface SessionFile {
  path: string;
  size: number;
  /** Changes with any write, even one that puts the size and the modification time back. */
  stamp: string;
}

/** In Pi's own order. The running session cannot tell: it knows one project's folder, and none under --no-session. */
export function sessionFolder(cwd: string): string {
  const flagAt = process.argv.lastIndexOf("--session-dir");
  const chosen =
    (flagAt >= 0 && process.argv[flagAt + 1]) ||
    process.env.PI_CODING_AGENT_SESSION_DIR ||
    SettingsManager.create(cwd).getSessionDir();
  return resolve(chosen ? chosen.replace(/^~(?=$|[/\\])/, homedir) : join(getAgentDir(), "sessions"));
}

export function unreadable(path: string, error: unknown): Problem {
  const { code, message } = error as NodeJS.ErrnoException;
  return { path, reason: `cannot be read (${code ?? message})` };
}

/** Every .jsonl file at any depth, and the running session's file, which may lie elsewhere. */
export function findSessionFiles(root: string, runningSession?: string) {
  const files: SessionFile[] = [];
  const problems: Problem[] = [];
  const folders = [root];
  const linkTargets = new Set<string>();

  function addFile(path: string) {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("not a regular file");
    files.push({ path, size: stats.size, stamp: `${stats.size} ${stats.mtimeMs} ${stats.ctimeMs} ${stats.ino}` });
  }

  function add(path: string, entry: Dirent) {
    if (entry.isDirectory()) folders.push(path);
    else if (path.endsWith(".jsonl")) addFile(path);
    else if (entry.isSymbolicLink() && statSync(path).isDirectory()) {
      const target = realpathSync(path);
      if (!linkTargets.has(target)) folders.push(path);
      linkTargets.add(target);
    }
  }

  function attempt(path: string, work: () => void) {
    try {
      work();
    } catch (error) {
      // Neither exists before the first prompt.
      const notYet = (path === root || path === runningSession) && (error as NodeJS.ErrnoException).code === "ENOENT";
      if (!notYet) problems.push(unreadable(path, error));
    }
  }

  for (const folder of folders) {
    if (folders.length > MAX_FOLDERS) {
      throw new Error(`${root} holds over 50,000 folders. Set Pi's sessionDir to a folder that is only for sessions.`);
    }
    attempt(folder, () => {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = folder + sep + entry.name;
        attempt(path, () => add(path, entry));
      }
    });
  }
  if (runningSession && !files.some(({ path }) => path === runningSession)) {
    attempt(runningSession, () => addFile(runningSession));
  }
  return { files, problems };
}
