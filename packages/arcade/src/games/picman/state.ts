import type { WithEffects } from "../../engine/effects.ts";
import { cycle } from "../../engine/math.ts";
import type { Seeded } from "../../engine/random.ts";
import { MAZES } from "./mazes.ts";
import { type Direction, type Walker, walkerAt } from "./walking.ts";

export const START = { x: 13, y: 11 };
export const DOORSTEP = { x: 13, y: 5 };
export const HOUSE = { x: 13, y: 7 };
export const FRUIT_TILE = { x: 13, y: 9 };

export interface Ghost extends Walker {
  name: "chaser" | "ambusher" | "flanker" | "drifter";
  doing: "waiting" | "leaving" | "roaming" | "returning" | "entering";
  waitTicks: number;
  scared: boolean;
}

export interface Picman extends Seeded, WithEffects {
  tick: number;
  level: number;
  score: number;
  lives: number;
  /** The maze's rows, less what is eaten. */
  food: string[];
  eaten: number;
  picman: Walker;
  /** A turn that waits for its opening. */
  queued: Direction | null;
  ghosts: Ghost[];
  /** The clock of scatter and chase. It stands while the ghosts are scared. */
  huntTicks: number;
  scaredTicks: number;
  /** Ghosts eaten on this pill. */
  chain: number;
  fruitTicks: number;
  /** Something to watch, during which nobody moves. */
  scene: { name: "ready" | "gulp" | "caught" | "cleared"; ticksLeft: number } | null;
}

export const mazeOf = ({ level }: { level: number }) => cycle(MAZES, level - 1);

export function lifeStart(level: number) {
  const delay = Math.max(20, 100 - level * 15);
  const inHouse = (name: Ghost["name"], x: number, turn: number): Ghost => ({
    ...walkerAt({ x, y: HOUSE.y }, "down"),
    name,
    doing: "waiting",
    waitTicks: turn * delay,
    scared: false,
  });
  const chaser: Ghost = { ...inHouse("chaser", 0, 0), ...walkerAt(DOORSTEP, "left"), doing: "roaming" };
  return {
    picman: walkerAt(START, "left"),
    queued: null,
    ghosts: [chaser, inHouse("ambusher", 13, 0.5), inHouse("flanker", 11, 2), inHouse("drifter", 15, 3.5)],
    huntTicks: 0,
    scaredTicks: 0,
    chain: 0,
    fruitTicks: 0,
    scene: { name: "ready", ticksLeft: 40 },
  } satisfies Partial<Picman>;
}

export function levelStart(level: number) {
  const food = mazeOf({ level }).rows.map((row, y) => (y === START.y ? [...row].with(START.x, " ").join("") : row));
  return { level, food, eaten: 0, ...lifeStart(level) };
}

export const start = (seed: number): Picman => ({ seed, effects: [], tick: 0, score: 0, lives: 3, ...levelStart(1) });
