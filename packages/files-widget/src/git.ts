// Every call of git. Names go as arguments, never through a shell, and are not read as patterns.
import { execFile } from "node:child_process";

export interface Change {
  /** Modified, Added, Deleted, Renamed, Unmerged, or ? for untracked. */
  status: "M" | "A" | "D" | "R" | "U" | "?";
  renamedFrom?: string;
}

export interface Status {
  branch: string;
  /** The commit that changes are measured from, or the empty tree. */
  base: string;
  changes: Map<string, Change>;
  ignored: Set<string>;
}

export interface Place {
  root: string;
  signal: AbortSignal;
}

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
// Naming the changed files spares git a second look at all the others, but must fit on a command line.
const MAX_NAMED_CHARACTERS = 16_000;
const DIFF = ["diff", "--no-color", "--no-ext-diff", "--no-textconv", "--relative", "--find-renames"];
/** How many fields precede the path, for each kind of record in `--porcelain=v2`. */
const FIELDS: Record<string, number> = { "1": 8, "2": 9, u: 10, "?": 1, "!": 1 };

function git({ root, signal }: Place, args: string[], maxBuffer = MAX_OUTPUT_BYTES): Promise<string> {
  // Without optional locks we never get in the way of the agent's own git.
  const all = ["--no-optional-locks", "--literal-pathspecs", ...args];
  const options = { cwd: root, signal, maxBuffer, env: { ...process.env, LC_ALL: "C" } };
  return new Promise((resolve, reject) => {
    execFile("git", all, options, (error, stdout, stderr) =>
      error ? reject(Object.assign(error, { message: stderr.trim() || error.message })) : resolve(stdout),
    ).stdin?.end();
  });
}

function statusOf(kind: string, letters: string): Change["status"] {
  if (kind === "?") return "?";
  if (kind === "u") return "U";
  if (letters.includes("D")) return "D";
  if (kind === "2") return "R";
  return letters.includes("A") ? "A" : "M";
}

/** Git's paths start at the top of the repository; `prefix` leads from there to our root. */
function parseStatus(output: string, prefix: string): Status {
  const status: Status = { branch: "", base: "", changes: new Map(), ignored: new Set() };
  const records = output.split("\0").values();
  for (const record of records) {
    const fields = record.split(" ");
    const [kind = "", letters = "", value = ""] = fields;
    if (kind === "#" && letters === "branch.head") status.branch = value;
    if (kind === "#" && letters === "branch.oid") status.base = value;
    if (!FIELDS[kind]) continue;
    const path = fields.slice(FIELDS[kind]).join(" ").slice(prefix.length).replace(/\/$/, "");
    const renamedFrom = kind === "2" ? records.next().value?.slice(prefix.length) : undefined;
    if (kind === "!") status.ignored.add(path);
    else if (path) status.changes.set(path, { status: statusOf(kind, letters), renamedFrom });
  }
  return status;
}

/** Nothing outside a repository, or without git. */
export async function readStatus(place: Place): Promise<Status | undefined> {
  const options = ["--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "-uall", "--ignored=matching"];
  try {
    const [output, prefix] = await Promise.all([
      git(place, ["-c", "status.renames=true", "status", ...options, "--", "."]),
      git(place, ["rev-parse", "--show-prefix"]),
    ]);
    const status = parseStatus(output, prefix.replace(/\n$/, ""));
    if (status.base === "(initial)") status.base = (await git(place, ["hash-object", "-t", "tree", "--stdin"])).trim();
    return status;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || message.includes("not a git repository")) return undefined;
    throw error;
  }
}

const namesOf = (path: string, { renamedFrom }: Change) => (renamedFrom ? [renamedFrom, path] : [path]);

/** Lines added and removed in tracked text files, staged or not. */
export async function readLineCounts(place: Place, { base, changes }: Status) {
  const names = [...changes].flatMap(([path, change]) => (change.status === "?" ? [] : namesOf(path, change)));
  if (names.length === 0) return [];
  const named = names.join(" ").length <= MAX_NAMED_CHARACTERS ? names : ["."];
  const output = await git(place, [...DIFF, "--numstat", "-z", base, "--", ...named]);
  const records = output.matchAll(/([\d-]+)\t([\d-]+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g);
  return Array.from(records, ([, added, removed, path = ""]) => ({
    path,
    added: Number(added) || 0,
    removed: Number(removed) || 0,
  }));
}

export function readPatch(place: Place, base: string, path: string, change: Change, maxBytes: number) {
  return git(place, [...DIFF, "--unified=3", "--submodule=short", base, "--", ...namesOf(path, change)], maxBytes);
}

export async function listTrackedFiles(place: Place): Promise<string[]> {
  return (await git(place, ["ls-files", "-z"])).split("\0").slice(0, -1);
}
