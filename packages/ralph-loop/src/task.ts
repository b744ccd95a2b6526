// The task file: a Markdown checklist or a prd.json.
import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { errorMessage } from "@pi-slices/shared/text";
import { readPrd } from "./prd.ts";
import type { LoopState } from "./state.ts";

export const MAX_TASK_BYTES = 200_000;

export const TEMPLATE = `# Goal

<!-- What is true when the work is done? Each iteration starts from this file, so say everything here. -->

## Constraints

<!-- What must not change, which conventions hold, how to build and test. -->

## Checklist

<!-- Small steps, in order, each with a way to tell that it is done. -->

- [ ]

## Notes

<!-- For the model: what later iterations need to know. -->
`;

export interface Task {
  /** The file as it is. */
  source: string;
  /** What the model is shown. */
  text: string;
  done: number;
  total: number;
  /** Why the file cannot be read now. The other fields are then those of its last good version. */
  problem?: string;
}

// A box that is missed would let the loop complete with its item open.
const BOX = /^[\s\d.)>#*+•_\\-]*\[\s{0,2}(x?|[^\p{L}\d\s\]])\s{0,2}\](?![(:[])\s*\S/iu;
const FENCE = /^\s*(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?!.*`)|~{3,})/;

export function countBoxes(markdown: string) {
  const marks: string[] = [];
  // Code or a comment, whose boxes are dropped only once it is closed.
  let block: { closer: RegExp; marksBefore: number } | undefined;
  for (const line of markdown.split(/\r\n?|\n/)) {
    marks.push(...(BOX.exec(line)?.slice(1) ?? []));
    const fence = FENCE.exec(line)?.[1];
    if (!block && (fence || /^\s*<!--(?!.*-->)/.test(line))) {
      block = { closer: fence ? new RegExp(`^\\s*${fence}+\\s*$`) : /-->/, marksBefore: marks.length };
    } else if (block?.closer.test(line)) {
      marks.length = block.marksBefore;
      block = undefined;
    }
  }
  return { done: marks.filter((mark) => /[x✓✔✅]/i.test(mark)).length, total: marks.length };
}

export const isPrd = (taskFile: string) => /\.json$/i.test(taskFile);

export function isUnfilled(source: string): boolean {
  const blank = new Set(TEMPLATE.split("\n"));
  return source.split("\n").every((line) => blank.has(line.trim()));
}

export function readText(path: string, maxBytes: number): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error(stats ? "it is not a file" : "there is no such file");
  if (stats.size > maxBytes) throw new Error(`it is over the limit of ${maxBytes.toLocaleString("en-US")} bytes`);
  const text = new TextDecoder().decode(readFileSync(path));
  if (text.includes("\0")) throw new Error("it is not UTF-8 text");
  return text;
}

/** With `previous`, a file that has gone bad is no error: the model can be asked to repair it. */
export function readTask(cwd: string, { taskFile, itemsPerIteration }: LoopState, previous?: Task): Task | undefined {
  if (!taskFile) return undefined;
  try {
    const source = readText(resolve(cwd, taskFile), MAX_TASK_BYTES).replace(/\r\n?/g, "\n");
    if (!source.trim()) throw new Error("it is empty");
    if (isPrd(taskFile)) return { source, ...readPrd(source, itemsPerIteration || 1) };
    return { source, text: source.trim(), ...countBoxes(source) };
  } catch (error) {
    if (previous) return { ...previous, problem: errorMessage(error) };
    throw new Error(`Cannot use the task ${taskFile}: ${errorMessage(error)}. Fix that and try again.`, {
      cause: error,
    });
  }
}
