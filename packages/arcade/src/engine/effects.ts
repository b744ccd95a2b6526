// Sparks and floating words, for any game. They are part of its state, and never change its course.
import { BLACK } from "./colors.ts";
import type { Point } from "./math.ts";
import type { Stage } from "./stage.ts";

interface Effect extends Point {
  vx: number;
  vy: number;
  ticksLeft: number;
  color: number;
  /** Words float up; without them it is a spark, which falls. */
  text?: string;
}

export interface WithEffects {
  effects: Effect[];
}

export function burst(state: WithEffects, { x, y }: Point, color: number, sparks = 6): void {
  for (let spark = 0; spark < sparks; spark++) {
    const angle = ((spark + 0.25) / sparks) * 2 * Math.PI;
    const speed = 0.5 + (spark % 3) * 0.2;
    const [vx, vy] = [Math.cos(angle) * speed, Math.sin(angle) * speed - 0.4];
    state.effects.push({ x, y, vx, vy, ticksLeft: 7 + (spark % 3) * 2, color });
  }
}

export function cue(state: WithEffects, { x, y }: Point, text: string, color: number): void {
  state.effects.push({ x, y, vx: 0, vy: -0.12, ticksLeft: 18 + text.length, color, text });
}

export function advanceEffects(state: WithEffects): void {
  for (const effect of state.effects) {
    effect.x += effect.vx;
    effect.y += effect.vy;
    if (!effect.text) effect.vy += 0.1;
  }
  state.effects = state.effects.filter((effect) => --effect.ticksLeft > 0);
}

export function drawEffects({ effects }: WithEffects, stage: Stage): void {
  for (const { x, y, color, text } of effects) {
    // The top row is the score's.
    if (text) stage.text(x, Math.max(2, y), text, color, { align: "centre", background: BLACK });
    else stage.rect(x, y, 1, 1, color);
  }
}
