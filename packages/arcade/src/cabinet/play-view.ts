import type { Agent } from "../agent.ts";
import type { Canvas } from "../engine/canvas.ts";
import { BLACK, CORAL, CYAN, GOLD, GREEN, GREY, WHITE } from "../engine/colors.ts";
import type { Game } from "../engine/game.ts";
import { Stage } from "../engine/stage.ts";
import { CHROME_ROWS, drawBanner, drawChrome, drawTooSmall, figure, type Line } from "./chrome.ts";
import { COUNT_TICKS, type Play } from "./play.ts";

const LARGEST_SCALE = 4;

interface Size {
  columns: number;
  rows: number;
}

export interface PlayContext {
  name: string;
  agent: Agent;
  scoreToBeat: number;
  hasSavedGame?: boolean;
  problem?: string;
}

const helpOf = (game: Game) => `${game.help}  P pause  R restart  Esc leave`;

const sizeNeeded = (game: Game): Size => ({
  columns: Math.max(game.width, helpOf(game).length),
  rows: Math.ceil(game.height / 2) + CHROME_ROWS,
});

export const fits = (game: Game, { columns, rows }: Size) =>
  columns >= sizeNeeded(game).columns && rows >= sizeNeeded(game).rows;

export function scaleOf({ width, height, grain }: Game, { columns, rows }: Size): number {
  const room = Math.min(LARGEST_SCALE, columns / width, ((rows - CHROME_ROWS) * 2) / height);
  return Math.floor(room * grain) / grain;
}

/** Those that come up during a game are narrow, so as not to cut into a score at the side. */
function bannerOf(play: Play, { name, agent, scoreToBeat, hasSavedGame }: PlayContext): Line[] {
  const { score, ending = "" } = play.status;
  const gap: Line = ["", WHITE];
  const waysOut: Line = ["M menu   Esc leave", GREY];
  switch (play.phase) {
    case "playing":
    case "countdown":
      return [];
    case "ready": {
      const intro = (play.game.intro ?? []).map((text): Line => [text, WHITE]);
      const keys = hasSavedGame ? "Space start   Esc keep the last game" : "Space start   M menu";
      return [[name.toUpperCase(), CYAN], gap, ...intro, gap, [keys, GOLD]];
    }
    case "paused":
      return [["Paused", GOLD], gap, ["P or Space play", WHITE], waysOut];
    case "agentFinished": {
      const failed = agent.phase === "failed";
      const news: Line = ["Agent finished", failed ? CORAL : GREEN];
      return [news, failed ? ["with an error", CORAL] : gap, ["Esc save and leave", WHITE], ["P play on", GREY]];
    }
    case "over": {
      const result = `${score > scoreToBeat ? "New high score:" : "Score"} ${figure(score)}`;
      const results: Line[] = score > 0 ? [[result, WHITE]] : [];
      return [[ending, GOLD], ...results, gap, ["R play again", WHITE], waysOut];
    }
  }
}

export function drawPlay(canvas: Canvas, play: Play, context: PlayContext): void {
  const { game, state, status } = play;
  const { name, agent, scoreToBeat, problem } = context;
  if (!fits(game, canvas)) return drawTooSmall(canvas, agent, sizeNeeded(game));
  game.draw(state, new Stage(canvas, game, scaleOf(game, canvas)));
  drawChrome(canvas, agent, `${name}  best ${figure(Math.max(scoreToBeat, status.score))}`, helpOf(game));
  // No banner: the countdown is for finding one's place again.
  const count = Math.ceil(play.countdownTicks / COUNT_TICKS);
  if (play.phase === "countdown") canvas.writeCentred(2, ` » Back in ${count} « `, BLACK, GOLD);
  const banner = bannerOf(play, context);
  if (banner.length > 0) drawBanner(canvas, problem ? [...banner, [problem, CORAL]] : banner);
}
