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
  /** The text, if this is Markdown that can be laid out at once. */
  markdown?: string;
  /** Why `source` is empty, or else why `diff` is although the file has changed. */
  note?: string;
}

const MAX_MARKDOWN_CHARACTERS = 100_000;
const MAX_MARKDOWN_EFFORT = 1_000_000;

/** The time to lay out a paragraph grows with the square of the marks in it, and Pi takes no keys meanwhile. */
function isQuickToLayOut(markdown: string): boolean {
  if (markdown.length > MAX_MARKDOWN_CHARACTERS) return false;
  const paragraphs = markdown.split(/\n(?= {0,8}(?:\n|\||[-*] |\d+\. ))/);
  const effort = paragraphs.reduce((sum, text) => sum + (text.match(/[*_~[>]/g)?.length ?? 0) ** 2, 0);
  return effort <= MAX_MARKDOWN_EFFORT;
}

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
    markdown: markdown && isQuickToLayOut(markdown) ? markdown : undefined,
    note: note ?? diffNote,
  };
}
