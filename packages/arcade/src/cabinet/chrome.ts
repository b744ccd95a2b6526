// What surrounds both the menu and the games: the agent's line above, the keys below, and banners.
import { visibleWidth } from "@mariozechner/pi-tui";
import { plainLine } from "@pi-slices/shared/text";
import type { Agent } from "../agent.ts";
import type { Canvas } from "../engine/canvas.ts";
import { BLACK, CHARCOAL, CORAL, GOLD, GREEN, GREY, WHITE } from "../engine/colors.ts";

export const CHROME_ROWS = 2;

export type Line = [text: string, color: number];

export const figure = new Intl.NumberFormat("en-US").format;

/** Text from outside, made fit for a grid in which each character takes one cell. */
export function forCells(text: string, room: number): string {
  const characters = [...plainLine(text.slice(0, 1000)).normalize()];
  const narrow = characters.map((one) => (one.length === 1 && visibleWidth(one) === 1 ? one : "?")).join("");
  return narrow.length > room ? `${narrow.slice(0, Math.max(0, room - 1))}…` : narrow;
}

function describeAgent({ phase, tools }: Agent): Line {
  const [tool] = tools.values();
  if (tool) {
    const { command, path, pattern } = (tool.args ?? {}) as Record<string, unknown>;
    const subject = [command, pattern, path].find((value) => typeof value === "string");
    const more = tools.size > 1 ? ` (+${tools.size - 1})` : "";
    return [`● Agent running ${tool.name}${more}${subject ? `: ${subject}` : ""}`, GOLD];
  }
  if (phase === "idle") return ["○ Agent idle", GREY];
  if (phase === "finished") return ["✓ Agent finished", GREEN];
  return phase === "failed" ? ["✗ Agent finished with an error", CORAL] : [`● Agent ${phase}`, GOLD];
}

/** `help` is entries like "P pause", two spaces apart. */
export function drawChrome(canvas: Canvas, agent: Agent, title: string, help: string): void {
  const { columns, rows } = canvas;
  for (const row of [0, rows - 1]) canvas.fill(0, row * 2, columns, row * 2 + 2, CHARCOAL);
  const [doing, color] = describeAgent(agent);
  canvas.write(1, 0, forCells(doing, columns - title.length - 4), color);
  canvas.write(columns - title.length - 1, 0, title, GREY);
  canvas.writeCentred(rows - 1, help, WHITE);
  for (const { 0: word, index } of help.matchAll(/\b[a-z]+\b/g)) {
    canvas.write(Math.max(0, (columns - help.length) >> 1) + index, rows - 1, word, GREY);
  }
}

/** A box in the middle, edged in the colour of its first line. */
export function drawBanner(canvas: Canvas, lines: Line[]): void {
  const inner = Math.max(...lines.map(([text]) => text.length)) + 4;
  const edge = lines[0]?.[1] ?? WHITE;
  const box = [`╭${"─".repeat(inner)}╮`, ...lines.map(() => `│${" ".repeat(inner)}│`), `╰${"─".repeat(inner)}╯`];
  const top = (canvas.rows - box.length) >> 1;
  box.forEach((text, row) => canvas.writeCentred(top + row, text, edge, BLACK));
  lines.forEach(([text, color], row) => canvas.writeCentred(top + 1 + row, text, color));
}

export function drawTooSmall(canvas: Canvas, agent: Agent, needed: { columns: number; rows: number }): void {
  const lines: Line[] = [
    [`Needs ${needed.columns}x${needed.rows}`, GOLD],
    [`This terminal is ${canvas.columns}x${canvas.rows}`, WHITE],
    ["Esc leave", GREY],
    describeAgent(agent),
  ];
  const top = Math.max(0, (canvas.rows - lines.length) >> 1);
  lines.forEach(([text, color], row) => canvas.writeCentred(top + row, forCells(text, canvas.columns), color));
}
