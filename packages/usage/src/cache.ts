// Version 1: a line of JSON that lists the sessions, padded to a multiple of 8 bytes, then all their records as doubles.
// The version is in the file's name, so no version ever reads or overwrites another's file.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Session } from "./session-file.ts";

export type CachedSession = Session & { path: string; stamp: string };

type Listing = (Omit<CachedSession, "records"> & { records: number })[];

export const RECORD_LAYOUT = {
  length: 9,
  field: { key: 0, time: 1, model: 2, messages: 3, input: 4, output: 5, cacheRead: 6, cacheWrite: 7, cost: 8 },
};

const NUMBER_BYTES = Float64Array.BYTES_PER_ELEMENT;

export function cachePath(agentDir: string, sessionFolder: string): string {
  const name = createHash("sha256").update(sessionFolder).digest("hex").slice(0, 16);
  return join(agentDir, "cache", "pi-usage", `${name}.v1`);
}

export function encodeCache(sessions: CachedSession[]): Buffer {
  const listing: Listing = sessions.map((session) => ({ ...session, records: session.records.length }));
  const json = Buffer.from(JSON.stringify(listing));
  const padding = Buffer.from("\n".padStart(NUMBER_BYTES - (json.length % NUMBER_BYTES)));
  const numbers = sessions.map(({ records }) => new Uint8Array(records.buffer, records.byteOffset, records.byteLength));
  return Buffer.concat([json, padding, ...numbers]);
}

/** Empty if the file is missing or damaged: the sessions are then read again. */
export function readCache(path: string): CachedSession[] {
  try {
    const bytes = readFileSync(path);
    let offset = bytes.indexOf("\n") + 1;
    const listing: Listing = JSON.parse(bytes.toString("utf8", 0, offset));
    const sessions = listing.map((session) => {
      const records = new Float64Array(bytes.buffer, bytes.byteOffset + offset, session.records);
      offset += records.byteLength;
      return { ...session, records };
    });
    return offset === bytes.length ? sessions : [];
  } catch {
    return [];
  }
}
