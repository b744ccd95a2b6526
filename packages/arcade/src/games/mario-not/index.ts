import type { Game } from "../../engine/game.ts";
import { draw } from "./draw.ts";
import { advance } from "./rules.ts";
import { type MarioNot, start, TILE, VIEW } from "./state.ts";

const ENDINGS = { won: "You beat the Toad King", lost: "Game over" };

export const game: Game<MarioNot> = {
  stateVersion: 1,
  ...VIEW,
  grain: TILE,
  help: "←→ walk, hold to run  Space ↑ jump",
  intro: ["Reach the flag. Stomp what has no spikes.", "For a low jump let go early, or tap ↓."],
  start,
  advance,
  draw,
  status: ({ score, level, ending }) => ({
    score,
    progress: `level ${level + 1}`,
    ending: ending ? ENDINGS[ending] : undefined,
  }),
};
