// Reads text files, again only when they have changed.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import type { TextFile } from "./types.ts";

export const NOT_TEXT = "binary, or not saved as UTF-8";
export const NOT_A_FILE = "not a regular file";

export const cleanText = (text: string) => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

/** Equal for texts that differ only in BOM, line ends and outer blank space. */
export const digestOf = (text: string) =>
  createHash("sha256").update(cleanText(text).trim()).digest("hex").slice(0, 12);

export const textFileOf = (text: string): TextFile => ({
  text,
  digest: digestOf(text),
  bytes: Buffer.byteLength(text),
});

function decode(data: Buffer): TextFile | string {
  if (data.includes(0) || !isUtf8(data)) return NOT_TEXT;
  return { ...textFileOf(cleanText(data.toString())), bytes: data.length };
}

export class TextFiles {
  private readonly cache = new Map<string, { stamp: string; file: TextFile | string }>();

  read(real: string, sizeFault: (bytes: number) => string | undefined): TextFile | string {
    try {
      const stats = statSync(real);
      if (!stats.isFile()) return NOT_A_FILE;
      const tooLarge = sizeFault(stats.size);
      if (tooLarge) return tooLarge;
      const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
      const cached = this.cache.get(real);
      if (cached?.stamp === stamp) return cached.file;
      const file = decode(readFileSync(real));
      this.cache.set(real, { stamp, file });
      return file;
    } catch (error) {
      return `cannot be read (${(error as NodeJS.ErrnoException).code})`;
    }
  }
}
