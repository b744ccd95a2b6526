import { setImmediate as nextTurn } from "node:timers/promises";
import { fuzzyFilter } from "@mariozechner/pi-tui";

const SLICE_MS = 12;
// Almost any few letters occur in order somewhere in a long text.
const FUZZY_CHARACTERS = 120;

/**
 * The items that hold every word of the query, in their own order; if there are none, the fuzzy matches, best first.
 * `textOf` gives lower case and may be slow: this yields between slices of work, and gives up once `signal` aborts.
 */
export async function searchItems<Item>(
  items: readonly Item[],
  query: string,
  textOf: (item: Item) => string,
  signal: AbortSignal,
): Promise<Item[]> {
  const words = query.toLowerCase().normalize().split(/\s+/);
  const found: Item[] = [];
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    const text = textOf(item);
    if (words.every((word) => text.includes(word))) found.push(item);
    if (performance.now() < sliceEnd) continue;
    await nextTurn();
    if (signal.aborted) return [];
    sliceEnd = performance.now() + SLICE_MS;
  }
  return found.length > 0 ? found : fuzzyFilter([...items], query, (item) => textOf(item).slice(0, FUZZY_CHARACTERS));
}
