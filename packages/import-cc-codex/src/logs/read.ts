// Reads a whole log, of either tool, into a conversation.
import { basename } from "node:path";
import { count } from "@pi-slices/shared/text";
import { claudeReader, isClaudeRecord } from "../claude/reader.ts";
import { codexReader, isCodexRecord } from "../codex/reader.ts";
import { earlierFiles, threadNames } from "../codex/thread-files.ts";
import { type Conversation, type Reader, type Source, SOURCE_NAMES } from "../conversation.ts";
import { codexHomeOf } from "./catalog.ts";
import { readLines } from "./records.ts";

export interface ReadOptions {
  source?: Source;
  /** May throw, to cancel. */
  onBytes?(bytes: number): void;
}

const LINES_TO_RECOGNISE = 1000;

async function detectSource(path: string): Promise<Source> {
  let seen = 0;
  for await (const lines of readLines(path)) {
    for (const { record = {} } of lines) {
      if (record.type === "session") throw new Error("it is a Pi session already. Open it with `pi --session`.");
      if (isCodexRecord(record)) return "codex";
      if (isClaudeRecord(record)) return "claude";
    }
    seen += lines.length;
    if (seen > LINES_TO_RECOGNISE) break;
  }
  if (seen === 0) throw new Error("the file is empty.");
  throw new Error(
    "it is not a Claude Code or Codex transcript, which is UTF-8 text with one JSON record on each line.",
  );
}

/** Gives a file's records to the reader, and returns what there is to say about its other lines. */
async function feed(path: string, add: Reader["add"], onBytes: ReadOptions["onBytes"]): Promise<string[]> {
  const warnings = [];
  const damaged = [];
  for await (const lines of readLines(path, onBytes)) {
    for (const { record, number, ended } of lines) {
      if (record) add(record);
      else if (ended) damaged.push(number);
      else warnings.push(`Passed over the half-written last line, line ${number}, of ${basename(path)}.`);
    }
  }
  if (damaged.length > 0) {
    const named = damaged.slice(0, 10).map((number) => `line ${number}`);
    if (damaged.length > named.length) named.push("and more");
    warnings.unshift(`Passed over ${count(damaged.length, "damaged line")} of ${basename(path)}: ${named.join(", ")}.`);
  }
  return warnings;
}

async function readCodex(path: string, onBytes: ReadOptions["onBytes"]): Promise<Conversation> {
  const reader = codexReader();
  const { files, warnings } = await earlierFiles(path);
  for (const file of files) {
    const add: Reader["add"] = (record) => {
      // What follows the cut is a side branch after a revert, but another thread's after a fork.
      if (file.sameThread || !(Number(record.ordinal) >= file.endOrdinal)) reader.add(record);
    };
    warnings.push(...(await feed(file.path, add, onBytes)));
    reader.nextFile(file.endOrdinal);
  }
  warnings.push(...(await feed(path, reader.add, onBytes)));
  const conversation = reader.finish();
  return {
    ...conversation,
    title: threadNames(codexHomeOf(path)).get(conversation.id) ?? conversation.title,
    warnings,
  };
}

async function readClaude(path: string, onBytes: ReadOptions["onBytes"]): Promise<Conversation> {
  const reader = claudeReader();
  const warnings = await feed(path, reader.add, onBytes);
  const conversation = reader.finish();
  // A continued or forked log can carry its parent's id in its rows, but never in its name.
  const id = /^([\da-f-]{36})\.jsonl$/.exec(basename(path))?.[1] ?? conversation.id;
  return { ...conversation, id, warnings };
}

export async function readConversation(path: string, { source, onBytes }: ReadOptions = {}): Promise<Conversation> {
  const found = await detectSource(path);
  if (source && source !== found) {
    throw new Error(`it is a ${SOURCE_NAMES[found]} log, but --source says ${source}. Leave out --source.`);
  }
  const conversation = await (found === "claude" ? readClaude : readCodex)(path, onBytes);
  if (conversation.leaf) return conversation;
  if (conversation.isSubagent) throw new Error("it is a subagent's log. Import the conversation that started it.");
  const why = conversation.turns.length > 0 ? "every turn was rolled back" : "no prompt and no answer";
  throw new Error([`it holds no conversation: ${why}.`, ...conversation.warnings].join(" "));
}
