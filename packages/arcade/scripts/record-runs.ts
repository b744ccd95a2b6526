// Searches for a way through each mario-not level without losing a life, and writes test/runs.json.
// Run it after changing a level or the physics.
import { writeFileSync } from "node:fs";
import { advance } from "../src/games/mario-not/rules.ts";
import { LEVELS } from "../src/games/mario-not/levels.ts";
import { BOSS_HEALTH, type MarioNot } from "../src/games/mario-not/state.ts";
import { inputsOf, RUNS_FILE, startOfLevel, type Style, STYLES } from "./runs.ts";

const BEAM = 60;
const LONGEST_RUN = 700;

function promiseOf({ hero, creatures }: MarioNot): number {
  const boss = creatures.find(({ kind, health }) => kind === "boss" && health > 0);
  const wounds = BOSS_HEALTH - (boss?.health ?? 0);
  return (boss ? -Math.abs(boss.x - hero.x) + boss.home.x : hero.x) + wounds * 100 - hero.y / 4;
}

/** The best few from each neighbourhood, so that those that wait or go back are not crowded out. */
function thin(tries: { state: MarioNot; run: string }[]) {
  const places = new Set<string>();
  tries.sort((a, b) => promiseOf(b.state) - promiseOf(a.state));
  return tries.filter(({ state: { hero } }) => {
    const place = [hero.x / 2, hero.y / 3, hero.vy, hero.vx * 2].map(Math.round).join();
    return !places.has(place) && places.add(place).size <= BEAM;
  });
}

function search(level: number, style: Style): string {
  let beam = [{ state: startOfLevel(level), run: "" }];
  for (let length = 0; length < LONGEST_RUN; length++) {
    const tries = beam.flatMap(({ state: before, run }) =>
      Object.keys(STYLES[style].keys).map((letter) => {
        const state = structuredClone(before);
        for (const input of inputsOf(style, letter, run.at(-1))) advance(state, input);
        return { state, run: run + letter };
      }),
    );
    const winner = tries.find(({ state }) => state.scene?.name === "flag");
    if (winner) return winner.run;
    beam = thin(tries.filter(({ state }) => state.scene?.name !== "dying"));
  }
  throw new Error(`Found no way through level ${level + 1} with ${style}; stuck at x = ${beam[0]?.state.hero.x}`);
}

const runs = LEVELS.map((_, level) => ({ held: search(level, "held"), taps: search(level, "taps") }));
writeFileSync(RUNS_FILE, `${JSON.stringify(runs, null, 2)}\n`);
