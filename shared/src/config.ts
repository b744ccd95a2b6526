// Reads a JSON config file against a TypeBox schema. With no file, it costs one `stat` and loads nothing more.
import { readFileSync, statSync } from "node:fs";
import type { Static, TSchema } from "typebox";

export interface Config<Value> {
  /** What is valid in the file: a bad key or list item is left out and the rest stays. Empty if there is no file. */
  value: Partial<Value>;
  /** One message a fault, with the file, the line and what to do. */
  problems: string[];
}

const MAX_CONFIG_BYTES = 1_000_000;

/** Takes comments, trailing commas, a BOM and CRLF. `loadSchema` gives an object schema, and runs only for a file. */
export async function readConfig<Schema extends TSchema>(
  path: string,
  loadSchema: () => Schema | Promise<Schema>,
): Promise<Config<Static<Schema>>> {
  const refuse = (why: string) => ({ value: {}, problems: [`${path}: ${why}`] });
  let text: string;
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return { value: {}, problems: [] };
    if (!stats.isFile()) return refuse("is not a regular file. Replace it with a JSON file.");
    if (stats.size > MAX_CONFIG_BYTES) return refuse("is over 1 MB, too large for a config file. Shorten it.");
    text = new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOTDIR") return { value: {}, problems: [] };
    return refuse(`cannot be read (${code}). Check the file and its permissions.`);
  }
  if (text.includes("\0")) return refuse("is not UTF-8 text. Save it as UTF-8.");
  const { parseConfig } = await import("./config-parse.ts");
  return parseConfig(path, text, await loadSchema());
}
