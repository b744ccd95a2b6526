import { CYAN, GOLD, PINK } from "../../engine/colors.ts";
import { advanceEffects, cue } from "../../engine/effects.ts";
import { type Input, TICKS_PER_SECOND } from "../../engine/game.ts";
import { cycle, type Point } from "../../engine/math.ts";
import { FRUITS } from "./art.ts";
import { isEyes, moveGhosts, turnGhostsBack } from "./ghosts.ts";
import { FRUIT_TILE, levelStart, lifeStart, mazeOf, type Picman } from "./state.ts";
import {
  ahead,
  type Direction,
  DIRECTIONS,
  isAt,
  isOnTile,
  isOpen,
  OPPOSITE,
  spend,
  stepForward,
  tileOf,
} from "./walking.ts";

const FRUIT_AFTER_DOTS = [50, 120];
const EXTRA_LIFE_EVERY = 10_000;
export const CAUGHT_TICKS = 48;

export const fruitOf = ({ level }: Picman) => cycle(FRUITS, Math.min(level, FRUITS.length) - 1);

function earn(state: Picman, points: number): void {
  if ((state.score % EXTRA_LIFE_EVERY) + points >= EXTRA_LIFE_EVERY) {
    state.lives++;
    cue(state, { x: 40, y: 28 }, "EXTRA LIFE", GOLD);
  }
  state.score += points;
}

function scareGhosts(state: Picman): void {
  state.scaredTicks = Math.max(2, 8 - state.level) * TICKS_PER_SECOND;
  state.chain = 0;
  for (const ghost of state.ghosts) ghost.scared = !isEyes(ghost);
  turnGhostsBack(state);
}

function eat(state: Picman): void {
  if (state.fruitTicks > 0 && isAt(state.picman, FRUIT_TILE)) {
    state.fruitTicks = 0;
    earn(state, fruitOf(state).points);
    cue(state, state.picman, String(fruitOf(state).points), PINK);
  }
  const { x, y } = tileOf(state.picman);
  const row = [...cycle(state.food, y)];
  if (row[x] !== "." && row[x] !== "o") return;
  state.food[y] = row.with(x, " ").join("");
  earn(state, row[x] === "o" ? 50 : 10);
  if (row[x] === "o") scareGhosts(state);
  if (FRUIT_AFTER_DOTS.includes(++state.eaten)) state.fruitTicks = 10 * TICKS_PER_SECOND;
  if (!state.food.some((line) => /[.o]/.test(line))) state.scene = { name: "cleared", ticksLeft: 48 };
}

/** A queued turn is taken at the first opening, or at one that was passed just now. */
function takeQueuedTurn(state: Picman): void {
  const { picman, queued } = state;
  if (!queued) return;
  const opensAt = (place: Point) => isOnTile(place) && isOpen(mazeOf(state), ahead(tileOf(place), queued));
  const sideways = queued !== picman.heading && queued !== OPPOSITE[picman.heading];
  const justPassed = ahead(picman, picman.heading, -1);
  if (sideways && opensAt(justPassed)) Object.assign(picman, justPassed);
  if (!opensAt(picman) && (sideways || isOnTile(picman))) return;
  picman.heading = queued;
  state.queued = null;
}

function moveOnePixel(state: Picman): void {
  const { picman } = state;
  takeQueuedTurn(state);
  if (isOnTile(picman) && !isOpen(mazeOf(state), ahead(tileOf(picman), picman.heading))) return;
  stepForward(picman);
  eat(state);
}

function meetGhosts(state: Picman): void {
  const { picman } = state;
  for (const ghost of state.ghosts) {
    if (state.scene || isEyes(ghost) || Math.abs(ghost.x - picman.x) + Math.abs(ghost.y - picman.y) > 2) continue;
    state.scene = ghost.scared ? { name: "gulp", ticksLeft: 10 } : { name: "caught", ticksLeft: CAUGHT_TICKS };
    if (!ghost.scared) return;
    const points = 200 * 2 ** state.chain++;
    earn(state, points);
    cue(state, { x: ghost.x, y: ghost.y - 2 }, String(points), CYAN);
    Object.assign(ghost, { scared: false, doing: ghost.doing === "roaming" ? "returning" : "entering" });
    if (ghost.doing === "entering") ghost.heading = "down";
  }
}

function endScene(state: Picman): void {
  const name = state.scene?.name;
  state.scene = null;
  if (name === "cleared") Object.assign(state, levelStart(state.level + 1));
  if (name === "caught" && --state.lives > 0) Object.assign(state, lifeStart(state.level));
}

export function advance(state: Picman, input: Input): void {
  if (state.lives === 0) return;
  state.tick++;
  advanceEffects(state);
  state.queued = input.pressed.findLast((button): button is Direction => button in DIRECTIONS) ?? state.queued;
  if (state.scene) return --state.scene.ticksLeft > 0 ? undefined : endScene(state);
  if (state.fruitTicks > 0) state.fruitTicks--;
  spend(state.picman, Math.min(0.72, 0.58 + state.level * 0.025), () => moveOnePixel(state));
  moveGhosts(state);
  meetGhosts(state);
}
