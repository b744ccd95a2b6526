// The cabinet's frames, without Pi.
import xterm from "@xterm/headless";
import type { Agent } from "../src/agent.ts";
import { encodeChange } from "../src/cabinet/encode.ts";
import { drawPlay } from "../src/cabinet/play-view.ts";
import type { Play } from "../src/cabinet/play.ts";
import { Canvas, type Frame } from "../src/engine/canvas.ts";

const TESTING: Agent = { phase: "thinking", tools: new Map([["1", { name: "bash", args: { command: "npm test" } }]]) };

export function frameOf(name: string, play: Play, { columns = 80, rows = 24, colored = true, agent = TESTING } = {}) {
  const canvas = new Canvas(columns, rows, colored);
  drawPlay(canvas, play, { name, agent, scoreToBeat: 0 });
  return canvas.frame();
}

/** What a terminal shows once it has been sent these frames, one after another. */
export async function screenAfter(frames: Frame[]) {
  const { columns: cols, rows } = frames[0] as Frame;
  const screen = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const output = frames.map((frame, at) => `${encodeChange(frames[at - 1], frame)}\x1b[m`).join("");
  await new Promise<void>((written) => screen.write(output, written));
  return screen;
}

export function textOf({ columns, rows, cells }: Frame): string {
  const line = (row: number) => [...cells.subarray(row * columns, (row + 1) * columns)].map((cell) => cell >>> 16);
  return Array.from({ length: rows }, (_, row) => `${String.fromCharCode(...line(row)).trimEnd()}\n`).join("");
}
