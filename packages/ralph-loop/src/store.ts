// The files of each loop in `.ralph/`. A loop's id is the stem of their names.
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { writeAtomically } from "@pi-slices/shared/atomic-write";
import { errorMessage } from "@pi-slices/shared/text";
import { type LoopState, parseState, serializeState } from "./state.ts";
import { readText } from "./task.ts";

const STATE_SUFFIX = ".state.json";
const MAX_FILE_BYTES = 20_000_000;

export function isInside(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return !isAbsolute(steps) && steps.split(sep)[0] !== "..";
}

export function checkName(name: string): string {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]{0,59}$/u.test(name)) return name;
  throw new Error(`"${name}" cannot name a loop. Use up to 60 letters, digits, - and _.`);
}

const isLink = (path: string) => fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();

export function loopFolder(cwd: string, archived = false): string {
  const ralph = join(fs.realpathSync(cwd), ".ralph");
  const folder = archived ? join(ralph, "archive") : ralph;
  const link = [ralph, folder].find(isLink);
  if (link) throw new Error(`${link} is a link, which could lead outside the project. Make it a folder.`);
  return folder;
}

export function loopFiles(folder: string, id: string) {
  const state = join(folder, id + STATE_SUFFIX);
  /** Names the loop on this machine. */
  const key = createHash("sha256").update(state).digest("hex").slice(0, 24);
  return { id, key, state, task: join(folder, `${id}.md`), log: join(folder, `${id}.log`) };
}

export type LoopFiles = ReturnType<typeof loopFiles>;

/** A task that the user keeps anywhere but `.ralph/<id>.md` is theirs. */
export function ownsTask(cwd: string, id: string, state: LoopState | undefined): boolean {
  return state !== undefined && resolve(cwd, state.taskFile) === resolve(cwd, ".ralph", `${id}.md`);
}

/** A state file that exists gives either `saved` or `problem`. */
export interface StoredLoop extends LoopFiles {
  saved?: LoopState;
  problem?: string;
}

export const readState = (path: string) => parseState(readText(path, MAX_FILE_BYTES));

export const writeState = (path: string, state: LoopState) => writeAtomically(path, serializeState(state));

export function readLoop(files: LoopFiles): StoredLoop {
  try {
    return { ...files, saved: fs.existsSync(files.state) ? readState(files.state) : undefined };
  } catch (error) {
    return { ...files, problem: `Cannot read ${files.state}: ${errorMessage(error)}. It is left as it is.` };
  }
}

export function listLoops(folder: string): StoredLoop[] {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder).sort() : [];
  const ids = names.filter((name) => name.endsWith(STATE_SUFFIX)).map((name) => name.slice(0, -STATE_SUFFIX.length));
  return ids.map((id) => readLoop(loopFiles(folder, id)));
}

/** By the file's name, else by the `name` in it. Only listed files are found, so no name leads out of the folder. */
export function findLoop(folder: string, name: string): StoredLoop {
  const loops = listLoops(folder);
  const exact = loops.filter(({ id }) => id === name);
  const alike = loops.filter(({ id, saved }) => [id, saved?.name].some((n) => n?.toLowerCase() === name.toLowerCase()));
  const [found, ...others] = exact.length > 0 ? exact : alike;
  const ids = (some: StoredLoop[]) => some.map(({ id }) => id).join(", ");
  if (!found) throw new Error(`There is no loop named "${name}". Loops here: ${ids(loops) || "none"}.`);
  if (others.length > 0) throw new Error(`Several loops are named "${name}". Give one of: ${ids(alike)}.`);
  return found;
}

export function appendLog({ log }: LoopFiles, line: string): void {
  if (isLink(log)) throw new Error(`${log} is a link, which could lead outside the project. Remove it.`);
  const localTime = new Date().toLocaleString("sv-SE");
  fs.mkdirSync(join(log, ".."), { recursive: true });
  fs.appendFileSync(log, `${localTime}  ${line}\n`);
}

export function readLog({ log }: LoopFiles): string[] {
  return fs.existsSync(log) && !isLink(log) ? readText(log, MAX_FILE_BYTES).split("\n").filter(Boolean) : [];
}
