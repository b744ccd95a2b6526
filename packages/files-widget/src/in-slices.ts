import { setImmediate as nextTurn } from "node:timers/promises";

const SLICE = 2000;

/** A loop that lets keys through now and then. */
export async function inSlices<Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> {
  let done = 0;
  for (const item of items) {
    work(item);
    if (++done % SLICE === 0) await nextTurn();
  }
}
