import type { Agent } from "../agent.ts";
import type { Canvas } from "../engine/canvas.ts";
import { CORAL, CYAN, GOLD, GREEN, GREY, WHITE } from "../engine/colors.ts";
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

function bannerOf(play: Play, { name, agent, scoreToBeat, hasSavedGame }: PlayContext): Line[] {
  const { score, ending = "" } = play.status;
  const gap: Line = ["", WHITE];
  switch (play.phase) {
    case "playing":
      return [];
    case "countdown":
      return [[`Back in ${Math.ceil(play.countdownTicks / COUNT_TICKS)}`, GOLD]];
    case "ready": {
      const intro = (play.game.intro ?? []).map((text): Line => [text, WHITE]);
      const keys = hasSavedGame ? "Space start   Esc keep the last game" : "Space start   M menu";
      return [[name.toUpperCase(), CYAN], gap, ...intro, gap, [keys, GOLD]];
    }
    case "paused":
      return [["Paused", GOLD], gap, ["P or Space play   M menu   Esc leave", GREY]];
    case "agentFinished": {
      const news: Line = agent.phase === "failed" ? ["Agent finished with an error", CORAL] : ["Agent finished", GREEN];
      return [news, gap, ["Esc save and leave   P play on", WHITE]];
    }
    case "over": {
      const result = `${score > scoreToBeat ? "New high score:" : "Score"} ${figure(score)}`;
      const results: Line[] = score > 0 ? [[result, WHITE]] : [];
      return [[ending, GOLD], ...results, gap, ["R play again   M menu   Esc leave", GREY]];
    }
  }
}

export function drawPlay(canvas: Canvas, play: Play, context: PlayContext): void {
  const { game, state, status } = play;
  const { name, agent, scoreToBeat, problem } = context;
  if (!fits(game, canvas)) return drawTooSmall(canvas, agent, sizeNeeded(game));
  game.draw(state, new Stage(canvas, game, scaleOf(game, canvas)));
  drawChrome(canvas, agent, `${name}  best ${figure(Math.max(scoreToBeat, status.score))}`, helpOf(game));
  const banner = bannerOf(play, context);
  if (banner.length > 0) drawBanner(canvas, problem ? [...banner, [problem, CORAL]] : banner);
}
