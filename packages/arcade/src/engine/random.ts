// Chance that a save can hold: the whole generator is one number in the game's state.
import { cycle } from "./math.ts";

export interface Seeded {
  seed: number;
}

/** From 0 up to 1. A counter, scrambled by multiplying and shifting. */
export function random(state: Seeded): number {
  state.seed = (state.seed + 0x9e3779b9) >>> 0;
  let bits = Math.imul(state.seed ^ (state.seed >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export const between = (state: Seeded, least: number, most: number) => least + random(state) * (most - least);

export const pick = <Item>(state: Seeded, items: readonly Item[]) => cycle(items, random(state) * items.length);

export function shuffled<Item>(state: Seeded, items: readonly Item[]): Item[] {
  const left = [...items];
  return items.flatMap(() => left.splice(Math.floor(random(state) * left.length), 1));
}
