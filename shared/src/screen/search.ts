import { setImmediate as nextTurn } from "node:timers/promises";
import { fuzzyMatch } from "@mariozechner/pi-tui";

const SLICE_MS = 12;
// Almost any few letters occur in order somewhere in a long text.
const FUZZY_CHARACTERS = 120;
const NAME_BONUS = 15;

/** The items that have a score, lowest first and otherwise in order. Yields between slices of work. */
async function rank<Item>(items: readonly Item[], scoreOf: (item: Item) => number | undefined, signal: AbortSignal) {
  // Grouped, since one sort of many items could not yield.
  const byScore = new Map<number, Item[]>();
  let sliceEnd = performance.now() + SLICE_MS;
  for (const item of items) {
    const score = scoreOf(item);
    if (score !== undefined) (byScore.get(score) ?? byScore.set(score, []).get(score))?.push(item);
    if (performance.now() < sliceEnd) continue;
    await nextTurn();
    if (signal.aborted) return [];
    sliceEnd = performance.now() + SLICE_MS;
  }
  return ([] as Item[]).concat(...[...byScore].sort(([a], [b]) => a - b).map(([, group]) => group));
}

function fuzzyScore(words: string[], text: string): number | undefined {
  let total = text.length / 10;
  for (const word of words) {
    const { matches, score } = fuzzyMatch(word, text);
    if (!matches) return undefined;
    total += score;
  }
  return Math.round(total);
}

/** A match within the file's name beats one that is scattered over its folders. */
function pathScore(words: string[], path: string): number | undefined {
  const whole = fuzzyScore(words, path);
  if (whole === undefined) return undefined;
  const name = fuzzyScore(words, path.slice(path.lastIndexOf("/") + 1)) ?? Infinity;
  return Math.min(whole, name - NAME_BONUS + Math.round(path.length / 10));
}

/**
 * The items that hold every word of the query, in their own order; if there are none, or with `fuzzy`, the fuzzy
 * matches, best first. `textOf` gives lower case and may be slow. The search gives up once `signal` aborts.
 */
export async function searchItems<Item>(
  items: readonly Item[],
  query: string,
  textOf: (item: Item) => string,
  signal: AbortSignal,
  fuzzy = false,
): Promise<Item[]> {
  const words = query.toLowerCase().normalize().split(/\s+/);
  if (fuzzy) return rank(items, (item) => pathScore(words, textOf(item)), signal);
  const found = await rank(
    items,
    (item) => (words.every((word) => textOf(item).includes(word)) ? 0 : undefined),
    signal,
  );
  if (found.length > 0 || signal.aborted) return found;
  return rank(items, (item) => fuzzyScore(words, textOf(item).slice(0, FUZZY_CHARACTERS)), signal);
}
