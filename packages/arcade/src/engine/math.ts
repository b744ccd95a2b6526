export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

/** `value`, moved towards `goal` by at most `by`. */
export const approach = (value: number, goal: number, by: number) => value + clamp(goal - value, -by, by);

export const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** The item at `index`, going round the list as often as needed. */
export const cycle = <Item>(items: readonly Item[], index: number) =>
  items[((Math.floor(index) % items.length) + items.length) % items.length] as Item;

/** True and false in turns, each for `ticks`. */
export const blink = (tick: number, ticks: number) => Math.floor(tick / ticks) % 2 === 0;
