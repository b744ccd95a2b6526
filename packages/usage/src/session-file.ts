// What one session file says about usage. Most of its bytes are text that is passed over unparsed.
import { closeSync, openSync, readSync } from "node:fs";
import { type Entry, keyOf, parseLine, promptOf, type Spender, spenderOf } from "./entry.ts";

export interface Session {
  id: string;
  project: string;
  /** The session's name, or else the start of its first prompt. */
  title: string;
  startedAt: number;
  forked: boolean;
  /** The times of the earliest and the latest record. */
  firstAt: number;
  lastAt: number;
  /** A record's `model` is a place in this list. */
  models: [provider: string, model: string][];
  /** One record for each entry that has usage, as in `RECORD_LAYOUT`. Flat, because each open loads them all. */
  records: Float64Array;
  /** What could not be read, if anything. */
  problem?: string;
}

const MAX_LINE_BYTES = 256_000_000;
const TITLE_CHARACTERS = 80;

function shorten(title: string): string {
  const words = title.trim().slice(0, 10 * TITLE_CHARACTERS);
  return [...words.replace(/\s+/g, " ")].slice(0, TITLE_CHARACTERS).join("");
}

class SessionReader {
  private header: Entry | undefined;
  private name = "";
  private prompt = "";
  private readonly models: Session["models"] = [];
  private readonly records: number[] = [];
  private firstAt = Number.MAX_SAFE_INTEGER;
  private lastAt = 0;
  private lineNumber = 0;
  private damagedLines = 0;
  private firstDamagedLine = 0;

  /** False once the file has shown that it is no session. */
  takeLine(line: string): boolean {
    this.lineNumber++;
    try {
      if (!this.canPassOver(line)) this.takeEntry(parseLine(line));
    } catch {
      this.damagedLines++;
      this.firstDamagedLine ||= this.lineNumber;
      return true;
    }
    return !this.header || this.header.type === "session";
  }

  private canPassOver(line: string): boolean {
    if (!line.startsWith('{"type":"') || !line.endsWith("}")) return line.trim() === "";
    // With its opening quote, the search would stop at every quote in the line.
    return this.prompt !== "" && !line.includes('usage"') && !line.startsWith('{"type":"session');
  }

  private takeEntry(entry: Entry) {
    this.header ??= entry;
    if (entry.type === "session_info") this.name = shorten(entry.name ?? "");
    this.prompt ||= shorten(promptOf(entry));
    const spender = spenderOf(entry);
    if (!spender?.usage) return;
    const { input = 0, output = 0, cacheRead = 0, cacheWrite = 0 } = spender.usage;
    const cost = spender.usage.cost?.total ?? 0;
    const time = Date.parse(entry.timestamp ?? "");
    if (!Number.isFinite(time + input + output + cacheRead + cacheWrite + cost)) throw new Error("Not a number");
    this.firstAt = Math.min(this.firstAt, time);
    this.lastAt = Math.max(this.lastAt, time);
    // The oldest sessions have no ids.
    const key = keyOf(entry.id ?? `${input} ${output}`, time);
    const messages = spender === entry.message ? 1 : 0;
    this.records.push(key, time, this.placeOfModel(spender), messages, input, output, cacheRead, cacheWrite, cost);
  }

  private placeOfModel(spender: Spender): number {
    const provider = String(spender.provider ?? "unknown");
    const model = String(spender.responseModel ?? spender.model ?? "unknown");
    const place = this.models.findIndex((known) => known[0] === provider && known[1] === model);
    return place >= 0 ? place : this.models.push([provider, model]) - 1;
  }

  private problem(): string | undefined {
    const { header, damagedLines, firstDamagedLine } = this;
    if (header ? header.type !== "session" : damagedLines > 0) return "not a Pi session: it has no session header";
    if (damagedLines === 0) return undefined;
    const others = damagedLines > 1 ? ` and ${damagedLines - 1} more are` : " is";
    return `line ${firstDamagedLine}${others} damaged; the rest is counted`;
  }

  finish(): Session {
    const header = this.header?.type === "session" ? this.header : undefined;
    return {
      id: String(header?.id ?? ""),
      project: String(header?.cwd ?? ""),
      title: this.name || this.prompt,
      startedAt: Date.parse(String(header?.timestamp)) || 0,
      forked: Boolean(header?.parentSession),
      firstAt: this.firstAt,
      lastAt: this.lastAt,
      models: this.models,
      records: Float64Array.from(header ? this.records : []),
      problem: this.problem(),
    };
  }
}

const chunk = Buffer.allocUnsafe(64 * 1024);

/** Waits for `afterPiece` as it goes, so that the caller can draw, or stop by throwing, in a long file. */
export async function readSession(path: string, afterPiece?: (size: number) => Promise<void>): Promise<Session> {
  const reader = new SessionReader();
  const file = openSync(path, "r");
  try {
    let unfinished = "";
    for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) {
      const lines = chunk.toString("latin1", 0, size).split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? "";
      if (!lines.every((line) => reader.takeLine(line))) return reader.finish();
      if (unfinished.length > MAX_LINE_BYTES) throw new Error("it has a line of over 256 MB");
      await afterPiece?.(size);
    }
    reader.takeLine(unfinished);
    return reader.finish();
  } finally {
    closeSync(file);
  }
}
