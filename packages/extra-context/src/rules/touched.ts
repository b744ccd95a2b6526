// The files that a tool call touches, as far as its arguments tell.
import { basename, dirname, join } from "node:path";
import { foldersDownTo, isPresent, realPathOf, resolveFrom, statOf } from "@pi-slices/shared/context/paths";

const MAX_COMMAND_LENGTH = 100_000;
const MAX_WORDS = 500;
const TOKEN = /#[^\n]*|[;&|\n()`]|(?:\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|[^\s;&|()<>`'"\\])+/g;
const QUOTING = /\\([^])|'([^']*)'|"((?:\\[^]|[^"\\])*)"/g;

/** A here-document is data, and its quotes need not pair up. */
function withoutHereDocuments(command: string): string {
  let closing: string | undefined;
  const isCommand = (line: string) => {
    if (closing === undefined) {
      closing = /(?<!<)<<-?\s*['"\\]?([A-Za-z_]\w*)/.exec(line)?.[1];
      return true;
    }
    if (line.trim() === closing) closing = undefined;
    return false;
  };
  return command.split("\n").filter(isCommand).join("\n");
}

/** Each word of a shell command as a path, from the folder that the last `cd` led to. */
export function wordsAsPaths(command: string, cwd: string): { path: string; isPattern: boolean }[] {
  const paths = new Map<string, boolean>();
  const outerFolders: string[] = [];
  let folder = cwd;
  let previous = "";
  for (const [token] of withoutHereDocuments(command).slice(0, MAX_COMMAND_LENGTH).matchAll(TOKEN)) {
    const word = token.replace(QUOTING, "$1$2$3").replace(/^\$(?:PWD|\{PWD\})\//, "");
    if (token === "(") outerFolders.push(folder);
    else if (token === ")") folder = outerFolders.pop() ?? folder;
    else if (previous === "cd" || previous === "pushd") folder = resolveFrom(folder, word);
    else if (/^-l?c$/.test(previous) && word !== token) {
      for (const { path, isPattern } of wordsAsPaths(word, folder)) paths.set(path, isPattern);
    } else if (!/^[#;&|\n`]/.test(token)) {
      const name = word.replace(/^-*[\w-]+=/, "").replace(/(?::\d+)+$/, "");
      paths.set(resolveFrom(folder, name), token === word && word.includes("*"));
    }
    if (paths.size >= MAX_WORDS) break;
    previous = token;
  }
  return Array.from(paths, ([path, isPattern]) => ({ path, isPattern }));
}

/** The real path of a file that need not exist yet. */
function realPlace(path: string): string {
  const existing = foldersDownTo(path).findLast(isPresent) ?? path;
  return join(realPathOf(existing) ?? existing, path.slice(existing.length));
}

/** `*.ts` or `api/*`, but not the star of a sum. */
const namesFiles = (pattern: string, cwd: string) =>
  isPresent(dirname(pattern)) && (dirname(pattern) !== cwd || /\*.*\.\w/.test(basename(pattern)));

export const isShell = (toolName: string) => toolName === "bash" || toolName === "powershell";
export const isWriting = (toolName: string) => toolName === "write" || toolName === "edit";

/** Absolute paths. A file reached through a link is there under both names. */
export function touchedFiles(toolName: string, input: Record<string, unknown>, cwd: string): string[] {
  const isFile = (path: string) => statOf(path)?.isFile();
  let paths: string[] = [];
  if (isShell(toolName) && typeof input.command === "string") {
    const command = toolName === "bash" ? input.command : input.command.replaceAll("\\", "/");
    // `src/*.ts` stands for its files well enough: as a name, it matches the same rules.
    paths = wordsAsPaths(command, cwd)
      .filter(({ path, isPattern }) => (isPattern ? namesFiles(path, cwd) : isFile(path)))
      .map(({ path }) => path);
  } else if (typeof input.path === "string" && (isWriting(toolName) || toolName === "read" || toolName === "grep")) {
    const path = resolveFrom(cwd, input.path.replace(/^@/, ""));
    if (isWriting(toolName) || isFile(path)) paths = [path];
  }
  return [...new Set([...paths, ...paths.map(realPlace)])];
}
