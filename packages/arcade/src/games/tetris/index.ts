import type { Game } from "../../engine/game.ts";
import { draw, WIDTH } from "./draw.ts";
import { advance, levelOf, start, type Tetris } from "./rules.ts";

export const game: Game<Tetris> = {
  stateVersion: 1,
  width: WIDTH,
  height: 44,
  grain: 2,
  help: "←→↓ move  ↑ Z turn  Space drop  C hold",
  intro: ["Fill rows to clear them.", "Fours, T-spins and combos pay extra."],
  keys: { x: "up", z: "turnBack", c: "hold" },
  start,
  advance,
  draw,
  status: (state) => ({
    score: state.score,
    progress: `level ${levelOf(state)}`,
    ending: state.over ? "Game over" : undefined,
  }),
};
