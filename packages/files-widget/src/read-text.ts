import { lstat, readFile, readlink } from "node:fs/promises";
import { formatSize } from "@mariozechner/pi-coding-agent";
import { count, errorMessage } from "@pi-slices/shared/text";

export const MAX_BYTES = 2 * 1024 * 1024;
export const MAX_LINES = 100_000;

export interface FileText {
  lines: string[];
  /** Why there are no lines. */
  note?: string;
}

const note = (text: string): FileText => ({ lines: [], note: text });

/** A link is not followed: in a cloned repository it could lead to any of the user's files. */
export async function readText(path: string): Promise<FileText> {
  try {
    const stats = await lstat(path);
    const size = formatSize(stats.size);
    if (stats.isSymbolicLink()) return note(`A link to ${await readlink(path)}. Give its path to /files to follow it.`);
    if (stats.isDirectory()) return note("A folder with a repository of its own. Give its path to /files to see it.");
    if (!stats.isFile()) return note("Not a regular file.");
    if (stats.size > MAX_BYTES) return note(`Too large to show: ${size}. The limit is ${formatSize(MAX_BYTES)}.`);
    const bytes = await readFile(path);
    if (bytes.includes(0)) return note(`Binary file (or UTF-16 text), ${size}.`);
    const lines = new TextDecoder().decode(bytes).split(/\r?\n/, MAX_LINES + 2);
    if (lines.at(-1) === "") lines.pop();
    if (lines.length > MAX_LINES) return note(`Too large to show: more than ${count(MAX_LINES, "line")}.`);
    return lines.length > 0 ? { lines } : note("Empty file.");
  } catch (error) {
    const missing = (error as NodeJS.ErrnoException).code === "ENOENT";
    return note(missing ? "This file does not exist any more." : `Cannot read it: ${errorMessage(error)}`);
  }
}
