import type { WithEffects } from "../../engine/effects.ts";
import type { Box, Point } from "../../engine/math.ts";
import type { Seeded } from "../../engine/random.ts";
import { SHIELD, SPICES } from "./art.ts";

export const FIELD = { width: 80, top: 2, floor: 43 };
export const SHIP_Y = 40;
const FORMATION_COLUMNS = 8;
const BOSS_EVERY = 3;

export interface Invader extends Point {
  row: number;
}

export interface Bomb extends Point {
  vx: number;
  vy: number;
}

export interface Boss extends Point {
  health: number;
  fullHealth: number;
  flashTicks: number;
}

export interface Invaders extends Seeded, WithEffects {
  wave: number;
  score: number;
  lives: number;
  shipX: number;
  reloadTicks: number;
  /** A tap during the reload fires when it ends. */
  shotWaits: boolean;
  /** After a hit the ship is a wreck, and then safe for a while. */
  wreckTicks: number;
  safeTicks: number;
  /** The wave's name is shown, and nothing attacks. */
  introTicks: number;
  invaders: Invader[];
  /** Of the formation or the boss: 1 is right. */
  heading: number;
  steps: number;
  marchTicks: number;
  bombTicks: number;
  boss: Boss | null;
  saucer: { x: number; heading: number } | null;
  saucerTicks: number;
  shots: Point[];
  bombs: Bomb[];
  /** What is left of the shields, pixel by pixel. */
  shields: Point[];
}

export const shipBox = ({ shipX }: Invaders): Box => ({ x: shipX, y: SHIP_Y, width: 5, height: 3 });
export const invaderBox = ({ x, y }: Point): Box => ({ x, y, width: 5, height: 4 });
export const bossBox = ({ x, y }: Point): Box => ({ x, y, width: 15, height: 10 });
export const saucerBox = ({ x }: { x: number }): Box => ({ x, y: FIELD.top, width: 7, height: 3 });
export const missileBox = ({ x, y }: Point): Box => ({ x: Math.round(x), y, width: 1, height: 2 });
export const pixelBox = ({ x, y }: Point): Box => ({ x, y, width: 1, height: 1 });
export const centreOf = (box: Box): Point => ({ x: box.x + (box.width - 1) / 2, y: box.y + box.height / 2 });

const newShields = () =>
  [9, 27, 45, 63].flatMap((left) =>
    SHIELD.flatMap((line, y) => [...line].flatMap((mark, x) => (mark === "#" ? [{ x: left + x, y: 34 + y }] : []))),
  );

function newFormation(wave: number): Invader[] {
  const top = 6 + 2 * Math.min(2, Math.floor((wave - 1) / BOSS_EVERY));
  return SPICES.flatMap((_, row) =>
    Array.from({ length: FORMATION_COLUMNS }, (_, column) => ({ row, x: 13 + column * 7, y: top + row * 5 })),
  );
}

export function waveStart(wave: number) {
  const health = wave % BOSS_EVERY === 0 ? 14 + 2 * wave : 0;
  return {
    wave,
    introTicks: 40,
    invaders: health ? [] : newFormation(wave),
    boss: health ? { x: 32, y: 6, health, fullHealth: health, flashTicks: 0 } : null,
    heading: 1,
    marchTicks: 0,
    bombTicks: 20,
    saucer: null,
    saucerTicks: 450,
    shots: [],
    bombs: [],
    shields: newShields(),
  };
}

export function start(seed: number): Invaders {
  const ship = { shipX: 38, reloadTicks: 0, shotWaits: false, wreckTicks: 0, safeTicks: 0 };
  return { seed, effects: [], steps: 0, score: 0, lives: 3, ...ship, ...waveStart(1) };
}
