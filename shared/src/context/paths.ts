// Where things are: the project, the folders above it, and what a path really leads to.
import { lstatSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, relative, resolve, sep } from "node:path";

export interface Project {
  cwd: string;
  /** The git top level, else the working directory. */
  root: string;
  realRoot: string;
  /** The repository around the root, if the root is a worktree or submodule inside one. */
  outer?: string;
  agentDir: string;
  /** From the top of the file system down to the working directory. */
  folders: string[];
}

function unlessFailed<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const statOf = (path: string): Stats | undefined =>
  unlessFailed(() => statSync(path, { throwIfNoEntry: false }));

export const realPathOf = (path: string) => unlessFailed(() => realpathSync.native(path));

/** True for a broken link too, so that it gets reported. */
export const isPresent = (path: string) => !!unlessFailed(() => lstatSync(path, { throwIfNoEntry: false }));

/** Both paths are absolute and normal. A folder is within itself. */
export const isWithin = (folder: string, path: string) =>
  path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);

/** Every folder from the top of the file system down to `folder`. */
export function foldersDownTo(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [...foldersDownTo(parent), folder];
}

export function resolveFrom(folder: string, name: string): string {
  return /^~(?:$|[\\/])/.test(name) ? resolve(homedir(), `.${name.slice(1)}`) : resolve(folder, name);
}

export function findProject(cwd: string, agentDir: string): Project {
  const folders = foldersDownTo(cwd);
  // A home folder kept in git must not make all of it part of every download inside it.
  const tops = folders.filter(
    (folder) => isPresent(join(folder, ".git")) && realPathOf(folder) !== realPathOf(homedir()),
  );
  const root = tops.at(-1) ?? cwd;
  // In a worktree or submodule, `.git` is a file.
  const owner = tops.findLast((top) => statOf(join(top, ".git"))?.isDirectory()) ?? tops[0];
  const outer = owner === root ? undefined : owner;
  return { cwd, root, realRoot: realPathOf(root) ?? root, outer, agentDir: resolve(agentDir), folders };
}

/** The outer repository lies above the root, but its files are no more the user's own than the project's are. */
export const leavesOuter = ({ outer }: Project, from: string, to: string) =>
  outer !== undefined && isWithin(outer, from) && !isWithin(outer, to);

/** A worktree inside its main checkout has its own version of that checkout's files. */
export function isShadowed({ outer, root }: Project, path: string): boolean {
  if (outer === undefined || !isWithin(outer, path) || isWithin(root, path)) return false;
  return isPresent(join(outer, ".git/worktrees", basename(root))) && isPresent(join(root, relative(outer, path)));
}

/** Whether the user alone decides what is read: they named the path, and it does not lead through the project. */
export function isUsersOwn(project: Project, { path, namedByUser }: { path: string; namedByUser: boolean }): boolean {
  if (!namedByUser) return false;
  if (isWithin(project.agentDir, path)) return true;
  if (isWithin(project.root, path)) return false;
  return !foldersDownTo(dirname(path)).some((folder) => isWithin(project.realRoot, realPathOf(folder) ?? folder));
}

export const withSlashes = (path: string) => path.replaceAll(sep, "/");

/** The short form of a path, for people and for the model. */
export function shortPath(project: Project, path: string): string {
  if (isWithin(project.root, path)) return withSlashes(relative(project.cwd, path)) || ".";
  return isWithin(homedir(), path) ? withSlashes(join("~", relative(homedir(), path))) : path;
}
