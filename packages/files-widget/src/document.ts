import { join } from "node:path";
import { formatSize } from "@mariozechner/pi-coding-agent";
import { errorMessage } from "@pi-slices/shared/text";
import { readPatch } from "./git.ts";
import { type Line, numberLines, parsePatch } from "./lines.ts";
import type { Project } from "./project.ts";
import { MAX_BYTES, readText } from "./read-text.ts";

export interface Document {
  /** The whole file. A line is signed "+" if it is new, and "-" if lines were removed just before it. */
  source: Line[];
  diff: Line[];
  /** The text, if this is Markdown that is short enough to lay out at once. */
  markdown?: string;
  /** Why `source` is empty, or else why `diff` is although the file has changed. */
  note?: string;
}

const MAX_MARKDOWN_CHARACTERS = 100_000;

async function readDiff(project: Project, path: string, texts: string[]): Promise<{ diff: Line[]; note?: string }> {
  const { changes } = project;
  const change = changes?.changes.get(path);
  if (!changes || !change) return { diff: [] };
  if (change.status === "?") return { diff: numberLines(texts, () => "+") };
  try {
    const diff = parsePatch(await readPatch(project, changes.base, path, change, MAX_BYTES));
    const same = change.renamedFrom ? `Renamed from ${change.renamedFrom}.` : "No line differs from the last commit.";
    return { diff, note: diff.length === 0 ? same : undefined };
  } catch (error) {
    const tooLarge = (error as NodeJS.ErrnoException).code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER";
    return { diff: [], note: `No diff: ${tooLarge ? `it is over ${formatSize(MAX_BYTES)}.` : errorMessage(error)}` };
  }
}

export async function readDocument(project: Project, path: string): Promise<Document> {
  const { lines, note } = await readText(join(project.root, path));
  const { diff, note: diffNote } = await readDiff(project, path, lines);
  const signs = new Map<number, Line["sign"]>();
  for (const { sign, number } of diff) {
    const marked = Math.min(number, lines.length);
    if (sign === "+" || (sign === "-" && !signs.has(marked))) signs.set(marked, sign);
  }
  const markdown = /\.(md|markdown|mdx)$/i.test(path) ? lines.join("\n") : "";
  return {
    source: numberLines(lines, (number) => signs.get(number) ?? " "),
    diff,
    markdown: markdown && markdown.length <= MAX_MARKDOWN_CHARACTERS ? markdown : undefined,
    note: note ?? diffNote,
  };
}
