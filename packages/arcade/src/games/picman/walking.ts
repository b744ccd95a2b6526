// Moving through a maze, a pixel at a time.
import { cycle, type Point } from "../../engine/math.ts";
import type { Maze } from "./mazes.ts";

export const TILE = 3;
export const [COLUMNS, ROWS] = [27, 15];
const LAP = (COLUMNS + 1) * TILE;

/** In the order that breaks a ghost's ties. */
export const DIRECTIONS = { up: { x: 0, y: -1 }, left: { x: -1, y: 0 }, down: { x: 0, y: 1 }, right: { x: 1, y: 0 } };
export type Direction = keyof typeof DIRECTIONS;
export const OPPOSITE = { up: "down", left: "right", down: "up", right: "left" } as const;

/** Placed in pixels: it stands on a tile when both are multiples of `TILE`. */
export interface Walker extends Point {
  heading: Direction;
  /** The part of a pixel that it is still owed. */
  owed: number;
}

export const walkerAt = ({ x, y }: Point, heading: Direction): Walker => ({
  x: x * TILE,
  y: y * TILE,
  heading,
  owed: 0,
});

export const tileOf = ({ x, y }: Point): Point => ({ x: Math.round(x / TILE), y: Math.round(y / TILE) });
export const isOnTile = ({ x, y }: Point) => x % TILE === 0 && y % TILE === 0;
export const isAt = (walker: Point, tile: Point) => walker.x === tile.x * TILE && walker.y === tile.y * TILE;

export function ahead({ x, y }: Point, direction: Direction, tiles = 1): Point {
  return { x: x + DIRECTIONS[direction].x * tiles, y: y + DIRECTIONS[direction].y * tiles };
}

/** Past either end of a row, it goes on as at its rim. */
export const isOpen = (maze: Maze, { x, y }: Point) =>
  ".o ".includes(maze.rows[y]?.[x] ?? cycle(maze.rows, y).charAt(0));

export const exitsOf = (maze: Maze, tile: Point) =>
  (Object.keys(DIRECTIONS) as Direction[]).filter((direction) => isOpen(maze, ahead(tile, direction)));

/** Calls `onePixel` as often as `speed`, in pixels a tick, allows. */
export function spend(walker: Walker, speed: number, onePixel: () => void): void {
  for (walker.owed += speed; walker.owed >= 1; walker.owed--) onePixel();
}

export function stepForward(walker: Walker): void {
  const { x, y } = ahead(walker, walker.heading);
  Object.assign(walker, { x: (x + LAP) % LAP, y });
}

/** For each open tile, keyed "x,y", the direction of the shortest way to `goal`. */
export function waysTo(maze: Maze, goal: Point): Map<string, Direction> {
  const ways = new Map<string, Direction>([[`${goal.x},${goal.y}`, "down"]]);
  const queue = [goal];
  for (const tile of queue) {
    for (const direction of exitsOf(maze, tile)) {
      const { x, y } = ahead(tile, direction);
      const next = { x: (x + COLUMNS + 1) % (COLUMNS + 1), y };
      if (ways.has(`${next.x},${next.y}`)) continue;
      ways.set(`${next.x},${next.y}`, OPPOSITE[direction]);
      queue.push(next);
    }
  }
  return ways;
}
