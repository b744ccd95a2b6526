import { CORAL } from "../../engine/colors.ts";
import { advanceEffects, cue } from "../../engine/effects.ts";
import { type Input, TICKS_PER_SECOND } from "../../engine/game.ts";
import { clamp } from "../../engine/math.ts";
import { die, DYING_TICKS, hitFromBelow, touchCreatures, touchTiles } from "./contact.ts";
import { moveCreatures } from "./creatures.ts";
import { moveHero, resize } from "./hero.ts";
import { LEVELS } from "./levels.ts";
import { GRAVITY, moveUpOrDown } from "./physics.ts";
import { lastCameraX, levelStart, lifeStart, type MarioNot, VIEW } from "./state.ts";

/** The hero moves between these columns of the view without moving the camera. */
export const DEAD_ZONE = { left: 22, right: 36 };
export const HURRY_SECONDS = 30;
const POINTS_A_SECOND = 10;

export const secondsLeft = ({ ticksLeft }: MarioNot) => Math.ceil(ticksLeft / TICKS_PER_SECOND);

function follow(state: MarioNot): void {
  const x = Math.round(state.hero.x);
  state.cameraX = clamp(clamp(state.cameraX, x - DEAD_ZONE.right, x - DEAD_ZONE.left), 0, lastCameraX(state.tiles));
}

function loseLife(state: MarioNot): void {
  if (--state.lives === 0) state.ending = "lost";
  else Object.assign(state, lifeStart(state.level, state.checkpoint, state.tiles));
}

function finishLevel(state: MarioNot): void {
  const { big } = state.hero;
  if (state.level === LEVELS.length - 1) return void (state.ending = "won");
  Object.assign(state, levelStart(state.level + 1));
  resize(state.tiles, state.hero, big);
}

function playScene(state: MarioNot, scene: NonNullable<MarioNot["scene"]>): void {
  const { hero } = state;
  if (scene.name === "dying" && scene.ticksLeft < DYING_TICKS - 8) hero.y += hero.vy += GRAVITY;
  if (scene.name === "flag") {
    hero.vy = 0.5;
    moveUpOrDown(state.tiles, hero);
    const counted = Math.min(3, secondsLeft(state));
    state.score += counted * POINTS_A_SECOND;
    state.ticksLeft = (secondsLeft(state) - counted) * TICKS_PER_SECOND;
  }
  if (--scene.ticksLeft > 0) return;
  state.scene = null;
  if (scene.name === "dying") loseLife(state);
  if (scene.name === "flag") finishLevel(state);
}

export function advance(state: MarioNot, input: Input): void {
  if (state.ending) return;
  advanceEffects(state);
  if (state.bump && --state.bump.ticksLeft === 0) state.bump = null;
  if (state.scene) return playScene(state, state.scene);
  const { hero } = state;
  const feetBefore = hero.y + hero.height;
  const ceiling = moveHero(state.tiles, hero, input);
  if (ceiling) hitFromBelow(state, ceiling);
  moveCreatures(state);
  touchTiles(state);
  touchCreatures(state, feetBefore);
  follow(state);
  if (--state.ticksLeft === HURRY_SECONDS * TICKS_PER_SECOND) cue(state, { x: hero.x, y: hero.y - 4 }, "HURRY!", CORAL);
  if (state.scene || (state.ticksLeft > 0 && hero.y < VIEW.height)) return;
  if (state.ticksLeft === 0) cue(state, { x: hero.x, y: hero.y - 4 }, "TIME UP", CORAL);
  die(state);
}
