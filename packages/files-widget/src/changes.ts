// Git's changes, arranged for the tree.
import { join } from "node:path";
import { type Place, readLineCounts, type Status } from "./git.ts";
import { inSlices } from "./in-slices.ts";
import { readText } from "./read-text.ts";
import { type Entry, entryAt, foldersAbove, inTreeOrder, parentOf } from "./tree.ts";

export interface Changes extends Status {
  /** The changed files in tree order. */
  files: Entry[];
  /** For each folder that holds a change, the entries that lead to one. */
  folders: Map<string, Entry[]>;
  /** For files, and summed for folders and the root. */
  counts: Map<string, { added: number; removed: number }>;
}

// Git does not count these, and each one has to be read.
const MAX_COUNTED_UNTRACKED = 1000;

export async function arrangeChanges(status: Status): Promise<Changes> {
  const files: Entry[] = [];
  await inSlices(status.changes.keys(), (path) => files.push(entryAt(path, false)));
  const folders = new Map<string, Entry[]>([["", []]]);
  function add(entry: Entry) {
    const parent = parentOf(entry.path);
    if (!folders.has(parent)) {
      folders.set(parent, []);
      add(entryAt(parent, true));
    }
    folders.get(parent)?.push(entry);
  }
  await inSlices(files.sort(inTreeOrder), add);
  return { ...status, files, folders, counts: new Map() };
}

export async function countLines(place: Place, changes: Changes): Promise<void> {
  function add(path: string, added: number, removed: number) {
    for (const key of [path, ...foldersAbove(path), ""]) {
      const sum = changes.counts.get(key) ?? { added: 0, removed: 0 };
      changes.counts.set(key, { added: sum.added + added, removed: sum.removed + removed });
    }
  }
  await inSlices(await readLineCounts(place, changes), ({ path, added, removed }) => add(path, added, removed));
  const untracked = changes.files.filter(({ path }) => changes.changes.get(path)?.status === "?");
  for (const { path } of untracked.slice(0, MAX_COUNTED_UNTRACKED)) {
    place.signal.throwIfAborted();
    add(path, (await readText(join(place.root, path))).lines.length, 0);
  }
}

/** The changed file after (1) or before (-1) an entry, round the ends. */
export function changedFileFrom({ files }: Changes, from: Entry | undefined, direction: 1 | -1): string | undefined {
  const order = from?.order ?? "";
  const next = direction > 0 ? files.find((file) => file.order > order) : files.findLast((file) => file.order < order);
  return (next ?? files.at(direction > 0 ? 0 : -1))?.path;
}
