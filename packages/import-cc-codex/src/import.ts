// One import, from a log's path to a session file.
import { realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { errorMessage } from "@pi-slices/shared/text";
import { clean } from "./clean.ts";
import type { Conversation } from "./conversation.ts";
import { mendImages } from "./images.ts";
import { readConversation, type ReadOptions } from "./logs/read.ts";
import { MAX_LOG_MB, MB, TOO_LARGE } from "./logs/records.ts";
import { type SaveOptions, type Saved, save } from "./session/save.ts";

export type ImportOptions = ReadOptions & SaveOptions;

export interface Imported extends Saved {
  conversation: Conversation;
  /** How many secrets were masked, or nothing with `--no-redact`. */
  masked: number | undefined;
}

function inspect(path: string): Stats {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error("there is no such file. Give the path of a .jsonl log, a session id, or `latest`.");
  if (!stats.isFile())
    throw new Error(`it is not a file. Give the path of a log, such as ${join(path, "<id>.jsonl")}.`);
  if (stats.size > MAX_LOG_MB * MB) throw new Error(TOO_LARGE);
  return stats;
}

export async function importLog(path: string, options: ImportOptions): Promise<Imported> {
  try {
    const stats = inspect(path);
    const conversation = await readConversation(path, options);
    conversation.id ||= realpathSync(path);
    const masked = await clean(conversation, options.redact);
    await mendImages(conversation.turns);
    return { ...save(conversation, path, stats, options), conversation, masked: options.redact ? masked : undefined };
  } catch (cause) {
    const zstd = (cause as NodeJS.ErrnoException).code?.startsWith("Z") ? "its zstd compression is damaged: " : "";
    throw new Error(`Cannot import ${path}: ${zstd}${errorMessage(cause)}`, { cause });
  }
}
