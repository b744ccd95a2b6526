// A comment on some lines, and the message that the agent gets.
import { plainText } from "@pi-slices/shared/text";
import type { Line } from "./lines.ts";
import { pathWithin } from "./target.ts";

/** What a comment is about. It keeps the lines, since the file may change before the comment is sent. */
export interface Passage {
  /** Absolute. */
  file: string;
  first: number;
  last: number;
  /** Only removed lines were chosen, so `first` and `last` count in the last commit. */
  removed: boolean;
  quote: string;
  isDiff: boolean;
}

export interface Comment extends Passage {
  id: string;
  text: string;
}

const MAX_QUOTED_LINES = 60;
const MAX_QUOTED_CHARACTERS = 6000;

function quoteLines(lines: Line[], isDiff: boolean): string {
  let quote = "";
  for (const [index, { sign, text, continues }] of lines.entries()) {
    if (index === MAX_QUOTED_LINES || quote.length > MAX_QUOTED_CHARACTERS) return `${quote}\n[the rest is not quoted]`;
    if (index > 0 && !continues) quote += "\n";
    quote += sign === "@" ? "@@" : isDiff && (index === 0 || !continues) ? sign + text : text;
  }
  return quote;
}

/** Nothing if only the gap between two hunks was chosen. */
export function passageOf(file: string, chosen: Line[], isDiff: boolean): Passage | undefined {
  const lines = chosen.slice(chosen[0]?.sign === "@" ? 1 : 0, chosen.at(-1)?.sign === "@" ? -1 : undefined);
  const present = lines.filter(({ sign, oldNumber }) => sign !== "@" && oldNumber === undefined);
  const removed = present.length === 0;
  const numbers = removed ? lines.flatMap(({ oldNumber }) => oldNumber ?? []) : present.map(({ number }) => number);
  const [first, last] = [numbers[0], numbers.at(-1)];
  if (first === undefined || last === undefined) return undefined;
  return { file, first, last, removed, quote: quoteLines(lines, isDiff), isDiff };
}

export function covers({ first, last, removed }: Passage, { sign, number, oldNumber }: Line): boolean {
  const at = oldNumber ?? number;
  return sign !== "@" && removed === (oldNumber !== undefined) && at >= first && at <= last;
}

/** Such as `src/app.ts:10-12`, from the agent's working folder. */
export function placeOf({ file, first, last, removed }: Passage, cwd: string): string {
  const path = pathWithin(cwd, file) ?? file;
  const name = /[\x00-\x1f]/.test(path) ? JSON.stringify(path) : path;
  return `${name}:${first}${last > first ? `-${last}` : ""}${removed ? " (removed lines, numbered as in HEAD)" : ""}`;
}

export function reviewMessage(comments: Comment[], cwd: string): string {
  const parts = comments.map((comment) => {
    const longestRun = Math.max(2, ...(comment.quote.match(/`+/g) ?? []).map(({ length }) => length));
    const fence = "`".repeat(longestRun + 1);
    // Pi draws the message in its transcript, where an escape sequence would be obeyed.
    const quote = plainText(comment.quote.replaceAll("\x1b", "␛"));
    return [plainText(placeOf(comment, cwd)), fence + (comment.isDiff ? "diff" : ""), quote, fence, comment.text].join(
      "\n",
    );
  });
  return [`Please address ${comments.length === 1 ? "this review comment" : "these review comments"}:`, ...parts].join(
    "\n\n",
  );
}
