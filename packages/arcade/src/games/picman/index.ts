import type { Game } from "../../engine/game.ts";
import { draw, WIDTH } from "./draw.ts";
import { advance } from "./rules.ts";
import { type Picman, start } from "./state.ts";
import { TILE } from "./walking.ts";

export const game: Game<Picman> = {
  stateVersion: 1,
  width: WIDTH,
  height: 44,
  grain: TILE,
  help: "←↑↓→ steer",
  intro: ["Eat every dot. A pill turns the tables.", "Steer early: the turn waits for its gap."],
  start,
  advance,
  draw,
  status: ({ score, level, lives }) => ({
    score,
    progress: `level ${level}`,
    ending: lives === 0 ? "Game over" : undefined,
  }),
};
