import type { Agent } from "../agent.ts";
import type { Listing } from "../catalogue.ts";
import type { Canvas } from "../engine/canvas.ts";
import { CORAL, CYAN, GOLD, GREEN, GREY, unlit, WHITE } from "../engine/colors.ts";
import { cycle } from "../engine/math.ts";
import { Stage } from "../engine/stage.ts";
import { CHROME_ROWS, drawChrome, drawTooSmall, figure, forCells } from "./chrome.ts";
import { buttonOf } from "./controls.ts";
import type { Key } from "./keys.ts";
import { KEPT_SCORES, type Records } from "./save-file.ts";

export interface Menu {
  entries: (Listing & Records)[];
  chosen: number;
}

const WIDTH = 76;
const LOGO = [
  ".#####..######...######..#####..######..#######",
  "##...##.##...##.##......##...##.##...##.##.....",
  "##...##.##...##.##......##...##.##...##.#####..",
  "#######.######..##......#######.##...##.##.....",
  "##...##.##..##..##......##...##.##...##.##.....",
  "##...##.##...##..######.##...##.######..#######",
];
const LOGO_COLORS = [226, 220, 214, 208, 203, 199];
const LIST_TOP = 6;

/** True if the chosen game is to start. */
export function moveInMenu(menu: Menu, key: Key): boolean {
  const [button, count] = [buttonOf(undefined, key), menu.entries.length];
  if (button === "up") menu.chosen = (menu.chosen + count - 1) % count;
  if (button === "down") menu.chosen = (menu.chosen + 1) % count;
  const numbered = menu.entries[Number(key.name) - 1] !== undefined;
  if (numbered) menu.chosen = Number(key.name) - 1;
  return numbered || button === "fire" || key.name === "enter";
}

function dayOf(date: string): string {
  const day = new Date(date);
  return Number.isNaN(day.getTime()) ? "" : day.toLocaleDateString("en-GB", { dateStyle: "medium" });
}

export function drawMenu(canvas: Canvas, menu: Menu, agent: Agent, problems: Map<string, { brief: string }>): void {
  const scoresTop = LIST_TOP + menu.entries.length + 1;
  const rows = scoresTop + KEPT_SCORES + 3;
  const needed = { columns: WIDTH, rows: rows + CHROME_ROWS };
  if (canvas.columns < needed.columns || canvas.rows < needed.rows) return drawTooSmall(canvas, agent, needed);
  drawChrome(canvas, agent, "", `↑↓ choose  Enter or 1-${menu.entries.length} play  Esc leave`);

  const stage = new Stage(canvas, { width: WIDTH, height: rows * 2 }, 1);
  const write = (x: number, row: number, text: string, color: number, align?: "right") =>
    stage.text(x, row * 2, text, color, { align });
  LOGO.forEach((line, y) => stage.sprite([line], { "#": cycle(LOGO_COLORS, y) }, (WIDTH - line.length) >> 1, y + 2));
  write(5, LIST_TOP - 1, "GAME", GREY);
  write(53, LIST_TOP - 1, "BEST", GREY, "right");
  write(56, LIST_TOP - 1, "SAVED GAME", GREY);
  for (const [index, { name, blurb, scores, saved }] of menu.entries.entries()) {
    const [row, chosen] = [LIST_TOP + index, index === menu.chosen];
    if (chosen) stage.rect(0, row * 2, WIDTH, 2, unlit(18));
    write(1, row, `${chosen ? ">" : " "} ${index + 1} ${name}`, chosen ? GOLD : WHITE);
    write(21, row, blurb, GREY);
    write(53, row, scores[0] ? figure(scores[0].score) : "-", WHITE, "right");
    write(56, row, saved ? forCells(`${saved.progress}, ${figure(saved.score)}`, 19) : "-", saved ? GREEN : GREY);
  }

  const { name, scores } = cycle(menu.entries, menu.chosen);
  const heading = ` ${name} high scores `;
  write(0, scoresTop, heading.padStart((WIDTH + heading.length) >> 1, "─").padEnd(WIDTH, "─"), CYAN);
  if (scores.length === 0) write(34, scoresTop + 2, "None yet", GREY);
  for (const [place, { score, progress, date }] of scores.slice(0, KEPT_SCORES).entries()) {
    const line = `${place + 1}. ${figure(score).padStart(9)}   ${forCells(progress, 14).padEnd(14)} ${dayOf(date)}`;
    write(18, scoresTop + 1 + place, line, place === 0 ? GOLD : WHITE);
  }
  const problem = problems.get(name) ?? [...problems.values()][0];
  if (problem) stage.text(WIDTH / 2, (rows - 1) * 2, problem.brief, CORAL, { align: "centre" });
}
