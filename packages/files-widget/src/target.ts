import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";

export interface Target {
  /** The folder that the tree shows. */
  root: string;
  /** A file to open, from `root`. */
  file?: string;
  line?: number;
}

/** `path` from `folder`, with forward slashes, if it lies there. */
export function pathWithin(folder: string, path: string): string | undefined {
  const steps = relative(folder, path).split(sep);
  return steps[0] === ".." || isAbsolute(steps.join(sep)) ? undefined : steps.join("/");
}

/** Reads what follows `/files`. A name that exists as typed wins over one with `@`, quotes, `~` or `:line`. */
export function findTarget(args: string, cwd: string): Target {
  const typed = args.trim();
  const bare = typed
    .replace(/^@/, "")
    .replace(/^(["'])(.*)\1/, "$2")
    .replace(/^~(?=$|[/\\])/, homedir);
  const [, beforeLine = bare, line] = /^(.+?):(\d+)(?:[:-]\d+)?$/.exec(bare) ?? [];
  const name = [typed, bare, bare.replaceAll("\\ ", " "), beforeLine].find((name) => existsSync(resolve(cwd, name)));
  if (name === undefined)
    throw new Error(`There is no file or folder ${resolve(cwd, beforeLine)}. Usage: /files [path]`);
  const path = realpathSync(resolve(cwd, name));
  if (statSync(path).isDirectory()) return { root: path };
  const home = realpathSync(cwd);
  const root = pathWithin(home, path) === undefined ? dirname(path) : home;
  return { root, file: pathWithin(root, path), line: line && name === beforeLine ? Number(line) : undefined };
}
