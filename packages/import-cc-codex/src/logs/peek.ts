// What can be told of a log from its two ends.
import { closeSync, existsSync, openSync, readSync, realpathSync } from "node:fs";
import { basename, dirname } from "node:path";
import * as zlib from "node:zlib";
import { claudeReader } from "../claude/reader.ts";
import { codexReader } from "../codex/reader.ts";
import type { Conversation } from "../conversation.ts";
import { parseObject } from "../json.ts";
import { claudeFolderName, type Log } from "./catalog.ts";
import { isCompressed, MB } from "./records.ts";

function readAt(path: string, position: number, length: number): Buffer {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(file, bytes, 0, length, position));
  } finally {
    closeSync(file);
  }
}

function readEnds({ path, bytes }: Log, window: number): { pieces: Buffer[]; whole: boolean } {
  if (isCompressed(path)) {
    const unfinished = { finishFlush: zlib.constants.ZSTD_e_flush, maxOutputLength: 256 * MB };
    return { pieces: [zlib.zstdDecompressSync(readAt(path, 0, window), unfinished)], whole: bytes <= window };
  }
  if (bytes <= 2 * window) return { pieces: [readAt(path, 0, bytes)], whole: true };
  return { pieces: [readAt(path, 0, window), readAt(path, bytes - window, window)], whole: false };
}

/** The conversation without its middle, or nothing for an empty log or a subagent's. Throws if it cannot be read. */
export function peek(log: Log, window = 32 * 1024): Conversation | undefined {
  const { pieces, whole } = readEnds(log, window);
  const reader = log.source === "claude" ? claudeReader() : codexReader();
  for (const line of pieces.flatMap((piece) => new TextDecoder().decode(piece).split("\n"))) {
    const record = line.startsWith("{") && parseObject(line);
    if (record) reader.add(record);
  }
  const conversation = reader.finish();
  if (conversation.isSubagent) return undefined;
  if (whole) return conversation.leaf && conversation;
  // One line, such as a pasted image or the tool's own prompt, can be longer than the window.
  const enough = conversation.directory && conversation.turns.some((turn) => turn.kind === "prompt");
  return enough || window >= 2 * MB ? conversation : peek(log, window * 4);
}

/** Codex records a directory as it was typed, links and all. */
export const isSameDirectory = (directory: string, cwd: string): boolean =>
  directory === cwd || (existsSync(directory) && realpathSync.native(directory) === cwd);

/** A quick way to pass over another project's Codex log, whose first line names its directory early. */
export function mayBelongTo(log: Log, cwd: string): boolean {
  if (log.source === "claude" || isCompressed(log.path)) return true;
  const named = /"cwd":("(?:[^"\\]|\\.)*")/.exec(readAt(log.path, 0, 1024).toString())?.[1];
  return named === undefined || isSameDirectory(JSON.parse(named), cwd);
}

export function belongsTo(log: Log, { directory }: Conversation, cwd: string): boolean {
  if (isSameDirectory(directory, cwd)) return true;
  // A log that was moved to this project's folder is ours; one from `a-b`, which shares the folder of `a/b`, is not.
  const folder = basename(dirname(log.path)).slice(0, 200);
  return log.source === "claude" && folder === claudeFolderName(cwd) && folder !== claudeFolderName(directory);
}
