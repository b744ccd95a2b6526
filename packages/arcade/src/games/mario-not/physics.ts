// Bodies against tiles. Nothing moves as much as a tile in a tick, so nothing can pass through one.
import type { Box, Point } from "../../engine/math.ts";
import { type Body, TILE } from "./state.ts";

export const GRAVITY = 0.24;
const FASTEST_FALL = 2.6;
const SOLID = "#XB?MU[]G";
const EDGE = 0.001;

/** A level is walled at both ends, and open above and below, but for a roof in its top row. */
export function tileAt(tiles: string[], x: number, y: number): string {
  if (x < 0 || x >= (tiles[0]?.length ?? 0)) return "X";
  return tiles[Math.max(0, y)]?.[x] ?? " ";
}

export function setTile(tiles: string[], { x, y }: Point, mark: string): void {
  tiles[y] = [...(tiles[y] ?? "")].with(x, mark).join("");
}

export function tilesUnder(tiles: string[], box: Box): (Point & { mark: string })[] {
  const found = [];
  for (let y = Math.floor((box.y + EDGE) / TILE); y * TILE < box.y + box.height - EDGE; y++) {
    for (let x = Math.floor((box.x + EDGE) / TILE); x * TILE < box.x + box.width - EDGE; x++) {
      found.push({ x, y, mark: tileAt(tiles, x, y) });
    }
  }
  return found;
}

export const isFloor = (mark: string) => mark === "=" || SOLID.includes(mark);

export const solidsUnder = (tiles: string[], box: Box) =>
  tilesUnder(tiles, box).filter(({ mark }) => SOLID.includes(mark));

/** True if a wall stopped it. */
export function moveAcross(tiles: string[], body: Body): boolean {
  body.x += body.vx;
  const [wall] = solidsUnder(tiles, body);
  if (!wall || body.vx === 0) return false;
  body.x = body.vx > 0 ? wall.x * TILE - body.width : (wall.x + 1) * TILE;
  body.vx = 0;
  return true;
}

/** Lets it rise or fall. Returns the tile that its head hit, if any. */
export function moveUpOrDown(tiles: string[], body: Body): Point | undefined {
  const feet = body.y + body.height;
  body.vy = Math.min(FASTEST_FALL, body.vy + GRAVITY);
  body.y += body.vy;
  body.grounded = false;
  if (body.vy >= 0) {
    const floor = tilesUnder(tiles, body).find(({ mark, y }) => isFloor(mark) && y * TILE >= feet - EDGE);
    if (floor) Object.assign(body, { y: floor.y * TILE - body.height, vy: 0, grounded: true });
    return undefined;
  }
  const offMiddle = ({ x }: Point) => Math.abs((x + 0.5) * TILE - body.x - body.width / 2);
  const [ceiling] = solidsUnder(tiles, body).sort((a, b) => offMiddle(a) - offMiddle(b));
  if (ceiling) Object.assign(body, { y: (ceiling.y + 1) * TILE, vy: 0 });
  return ceiling;
}
