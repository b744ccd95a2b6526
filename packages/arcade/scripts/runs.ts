// Recorded runs of mario-not: a letter for each few ticks, played through the cabinet's own controls.
import { join } from "node:path";
import { buttonOf, Controls } from "../src/cabinet/controls.ts";
import type { Key } from "../src/cabinet/keys.ts";
import type { Input } from "../src/engine/game.ts";
import { levelStart, type MarioNot, start } from "../src/games/mario-not/state.ts";

export const RUNS_FILE = join(import.meta.dirname, "../test/runs.json");

/** `held` keeps keys down for as long as their letter repeats. `taps` is five taps a second at most, and no releases. */
export const STYLES = {
  held: {
    ticks: 4,
    keys: { ".": [], r: ["right"], l: ["left"], j: ["space"], R: ["right", "space"], L: ["left", "space"] },
  },
  taps: { ticks: 6, keys: { ".": [], r: ["right"], l: ["left"], j: ["space"], d: ["down"] } },
};

export type Style = keyof typeof STYLES;

export const startOfLevel = (level: number): MarioNot => ({ ...start(1), ...levelStart(level) });

export function inputsOf(style: Style, letter: string, letterBefore = "."): Input[] {
  const keysOf = (of: string) => (STYLES[style].keys as Record<string, string[]>)[of] ?? [];
  const controls = new Controls();
  const feed = (name: string, event: Key["event"]) =>
    controls.feed({ name, event }, buttonOf(undefined, { name, event }));
  const [now, before] = [keysOf(letter), style === "held" ? keysOf(letterBefore) : []];
  if (style === "held") feed("space", "release");
  for (const name of now) feed(name, before.includes(name) ? "repeat" : "press");
  return Array.from({ length: STYLES[style].ticks }, () => controls.next());
}

export const inputsOfRun = (style: Style, run: string) =>
  [...run].flatMap((letter, at) => inputsOf(style, letter, run[at - 1]));
