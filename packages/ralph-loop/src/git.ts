import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** The whole repository but for its `.ralph` folders. */
const WORK = ["--", ":/", ":(top,exclude,glob)**/.ralph/**"];
const STATE_OR_LOG = /(?:^|\/)\.ralph\/.*\.(?:state\.json|log)$/;

async function git(cwd: string, args: string[], signal?: AbortSignal): Promise<string> {
  const options = { cwd, signal, maxBuffer: 256 * 2 ** 20, timeout: 10 * 60_000 };
  const running = promisify(execFile)("git", ["--no-optional-locks", ...args], options);
  running.child.stdin?.end();
  const { stdout } = await running.catch((error: Error & { stdout?: string; stderr?: string }) => {
    throw new Error(`git ${args[0]}: ${error.stderr?.trim() || error.stdout?.trim() || error.message}`);
  });
  return stdout;
}

const answerOrNothing = (cwd: string, args: string[]) =>
  git(cwd, args).then(
    (answer) => answer.replace(/\n$/, ""),
    () => undefined,
  );

/** The top of the repository, if `cwd` is in one and not ignored by it. */
export async function gitRoot(cwd: string): Promise<string | undefined> {
  const root = await answerOrNothing(cwd, ["rev-parse", "--show-toplevel"]);
  const isIgnored = root && root !== cwd && (await answerOrNothing(root, ["check-ignore", "--", cwd]));
  return isIgnored ? undefined : root;
}

/** The paths from `root` that differ from the current commit. */
export async function dirtyPaths(root: string): Promise<string[]> {
  const records = (await git(root, ["status", "--porcelain=v2", "-z", "--no-renames", "-uall", ...WORK])).split("\0");
  return records.flatMap((record) => /^(?:\?|1(?: \S+){7}|u(?: \S+){9}) (.+)/s.exec(record)?.[1] ?? []);
}

/** Passes over commits of nothing but a loop's state and log, which a model's `git add -A` always finds to commit. */
export async function lastWorkCommit(root: string, from = "HEAD"): Promise<string> {
  const listing = await answerOrNothing(root, ["diff-tree", "--always", "-r", "--name-only", "-z", from, "--"]);
  const [hash = "", ...paths] = listing?.split("\0").filter(Boolean) ?? [];
  const isBookkeeping = paths.length > 0 && paths.every((path) => STATE_OR_LOG.test(path));
  return isBookkeeping ? lastWorkCommit(root, `${hash}^`) : hash;
}

export async function assertCanCommit(root: string | undefined, mustBeClean: boolean): Promise<void> {
  if (!root) throw new Error("--commit needs a git repository that tracks this folder. Run git init, or leave it out.");
  if (!(await answerOrNothing(root, ["var", "GIT_COMMITTER_IDENT"]))) {
    throw new Error("--commit needs to know who you are. Set user.name and user.email with git config.");
  }
  const dirty = await dirtyPaths(root);
  if (!mustBeClean || dirty.length === 0) return;
  const some = dirty.slice(0, 5).join(", ") + (dirty.length > 5 ? ", …" : "");
  throw new Error(`--commit needs a clean tree, and there are uncommitted changes: ${some}. Commit or stash them.`);
}

/** Gives the short hash, or nothing if there was nothing to commit. */
export async function commitAll(root: string, message: string, signal: AbortSignal): Promise<string | undefined> {
  await git(root, ["add", "--all", ...WORK], signal);
  if (!(await git(root, ["diff", "--cached", "--name-only", ...WORK], signal))) return undefined;
  await git(root, ["commit", "--quiet", "--message", message, ...WORK], signal);
  return answerOrNothing(root, ["rev-parse", "--short", "HEAD"]);
}
