// How the formation, the saucer and the boss move and attack.
import { clamp, overlap } from "../../engine/math.ts";
import { between, pick, random } from "../../engine/random.ts";
import { type Boss, bossBox, centreOf, FIELD, invaderBox, type Invaders, pixelBox, SHIP_Y, shipBox } from "./state.ts";

const bombSpeed = ({ wave }: Invaders) => Math.min(0.9, 0.45 + wave * 0.04);

/** The fewer are left, and the later the wave, the faster they march. */
export const ticksPerStep = ({ invaders, wave }: Invaders) =>
  Math.max(1, Math.round((1 + invaders.length * 0.42) * Math.max(0.5, 1.07 - wave * 0.07)));

function march(state: Invaders): void {
  const { invaders, heading } = state;
  const atEdge = invaders.some(({ x }) => x + heading < 1 || x + heading > FIELD.width - 6);
  for (const invader of invaders) {
    if (atEdge) invader.y += 2;
    else invader.x += heading;
  }
  if (atEdge) state.heading = -heading;
  state.steps++;
  const boxes = invaders.map(invaderBox);
  state.shields = state.shields.filter((pixel) => !boxes.some((box) => overlap(box, pixelBox(pixel))));
}

/** Only the lowest of a column can bomb. Often it is the one nearest the ship. */
function dropBomb(state: Invaders): void {
  const { invaders, shipX } = state;
  const front = invaders.filter(({ x, y }) => !invaders.some((other) => other.x === x && other.y > y));
  const nearest = front.toSorted((a, b) => Math.abs(a.x - shipX) - Math.abs(b.x - shipX)).slice(0, 1);
  const { x, y } = pick(state, random(state) < 0.35 ? nearest : front);
  state.bombs.push({ x: x + 2, y: y + 3, vx: 0, vy: bombSpeed(state) });
  state.bombTicks = Math.round(between(state, 0.6, 1.4) * Math.max(14, 42 - state.wave * 4));
}

function flySaucer(state: Invaders): void {
  if (state.saucer) {
    state.saucer.x += state.saucer.heading * 0.5;
    if (state.saucer.x < -7 || state.saucer.x > FIELD.width) state.saucer = null;
  } else if (--state.saucerTicks <= 0) {
    const heading = pick(state, [1, -1]);
    state.saucer = { heading, x: heading > 0 ? -7 : FIELD.width };
    state.saucerTicks = Math.round(between(state, 450, 750));
  }
}

export const isEnraged = (boss: Boss) => boss.health <= boss.fullHealth / 2;

/** It sweeps from side to side, and fires in turn at the ship and in a fan. */
function moveBoss(state: Invaders, boss: Boss): void {
  const rightmost = FIELD.width - bossBox(boss).width - 1;
  boss.x = clamp(boss.x + state.heading * (isEnraged(boss) ? 0.5 : 0.3), 1, rightmost);
  if (boss.x === 1 || boss.x === rightmost) state.heading = -state.heading;
  if (boss.flashTicks > 0) boss.flashTicks--;
  if (--state.bombTicks > 0) return;
  const [mouth, vy] = [{ x: centreOf(bossBox(boss)).x, y: boss.y + 9 }, bombSpeed(state)];
  const aimed = ((centreOf(shipBox(state)).x - mouth.x) * vy) / (SHIP_Y - mouth.y);
  const fan = isEnraged(boss) ? [-0.5, -0.25, 0, 0.25, 0.5] : [-0.3, 0, 0.3];
  for (const vx of ++state.steps % 2 === 0 ? [aimed] : fan) state.bombs.push({ ...mouth, vx, vy });
  state.bombTicks = isEnraged(boss) ? 28 : 38;
}

export function moveEnemies(state: Invaders): void {
  if (state.boss) return moveBoss(state, state.boss);
  if (++state.marchTicks >= ticksPerStep(state)) {
    state.marchTicks = 0;
    march(state);
  }
  if (--state.bombTicks <= 0) dropBomb(state);
  flySaucer(state);
}
