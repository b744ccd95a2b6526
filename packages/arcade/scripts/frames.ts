// The cabinet's frames, without Pi.
import type { Agent } from "../src/agent.ts";
import { drawPlay } from "../src/cabinet/play-view.ts";
import type { Play } from "../src/cabinet/play.ts";
import { Canvas, type Frame } from "../src/engine/canvas.ts";

const TESTING: Agent = { phase: "thinking", tools: new Map([["1", { name: "bash", args: { command: "npm test" } }]]) };

export function frameOf(name: string, play: Play, { columns = 80, rows = 24, colored = true } = {}): Frame {
  const canvas = new Canvas(columns, rows, colored);
  drawPlay(canvas, play, { name, agent: TESTING, scoreToBeat: 0 });
  return canvas.frame();
}

export function textOf({ columns, rows, cells }: Frame): string {
  const line = (row: number) => [...cells.subarray(row * columns, (row + 1) * columns)].map((cell) => cell >>> 16);
  return Array.from({ length: rows }, (_, row) => `${String.fromCharCode(...line(row)).trimEnd()}\n`).join("");
}
