// What holds for every game in the catalogue.
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { pictureOfScreen } from "../../../scripts/picture.ts";
import { frameOf, screenAfter, textOf } from "../scripts/frames.ts";
import { autoplay, loadGame, savedGameFile } from "../scripts/players.ts";
import { pictures } from "../scripts/scenes.ts";
import { Controls } from "../src/cabinet/controls.ts";
import { scaleOf } from "../src/cabinet/play-view.ts";
import { Play } from "../src/cabinet/play.ts";
import { parseRecords } from "../src/cabinet/save-file.ts";
import { CATALOGUE } from "../src/catalogue.ts";
import { step } from "../src/engine/game.ts";
import { mashing } from "./helpers.ts";

const seeds = fc.integer({ min: 0, max: 2 ** 32 - 1 });

describe.each(CATALOGUE.map(({ name }) => name))("%s", (name) => {
  test("scripted play gives the golden frames, which are readable without colour", async () => {
    const frames = [];
    for (const ticks of [45, 300, 700]) {
      frames.push(textOf(frameOf(name, (await autoplay(name, ticks)).play, { colored: false })));
    }
    await expect(frames.join("\n")).toMatchFileSnapshot(`golden/${name}.txt`);
  });

  test("the same seed and input give the same states, with or without a save and a load at every tick", async () => {
    const game = await loadGame(name);
    const reloaded = (state) => {
      const file = savedGameFile(new Play(game, state, "paused", new Controls()));
      return parseRecords(Buffer.from(file)).records.saved.state;
    };
    const property = fc.property(seeds, mashing, (seed, inputs) => {
      let [straight, interrupted] = [game.start(seed), game.start(seed)];
      for (const input of inputs) {
        const [before, text] = [straight, JSON.stringify(straight)];
        straight = step(game, before, input);
        interrupted = step(game, reloaded(interrupted), input);
        expect(JSON.stringify(before)).toBe(text);
        expect(JSON.stringify(interrupted)).toBe(JSON.stringify(straight));
      }
    });
    fc.assert(property, { numRuns: 4 });
  });

  test("a frame of any size leaves the terminal unscrolled, with the whole game or the size needed", async () => {
    const { play } = await autoplay(name, 200);
    const sizes = fc.record({
      columns: fc.integer({ min: 2, max: 260 }),
      rows: fc.integer({ min: 1, max: 80 }),
      colored: fc.boolean(),
    });
    const phases = fc.constantFrom("ready", "playing", "paused", "agentFinished", "countdown", "over");
    const property = fc.asyncProperty(sizes, phases, async (size, phase) => {
      const frame = frameOf(name, Object.assign(play, { phase }), size);
      const { active } = (await screenAfter([frame])).buffer;
      expect(active.length).toBe(size.rows);
      expect(Array.from({ length: size.rows }, (_, row) => active.getLine(row).isWrapped)).not.toContain(true);
      if (size.columns >= 80 && size.rows >= 24) expect(textOf(frame)).toMatch(/Agent running.*SCORE.*Esc leave\n$/s);
      else if (size.rows < 24 && size.columns > 10) expect(textOf(frame)).toMatch(/Needs \d\dx24/);
    });
    const edges = [80, 2].flatMap((columns) => [24, 23, 1].map((rows) => [{ columns, rows, colored: true }, "paused"]));
    await fc.assert(property, { numRuns: 40, examples: edges });
  });

  test("it grows with the terminal, and never past it", async () => {
    const game = await loadGame(name);
    expect(scaleOf(game, { columns: 80, rows: 24 })).toBe(1);
    expect(scaleOf(game, { columns: 160, rows: 46 })).toBe(2);
    const property = fc.property(
      fc.integer({ min: 80, max: 500 }),
      fc.integer({ min: 24, max: 200 }),
      (columns, rows) => {
        const scale = scaleOf(game, { columns, rows });
        return scale >= 1 && game.width * scale <= columns && (game.height * scale) / 2 <= rows - 2;
      },
    );
    fc.assert(property);
  });

  test.each([
    { columns: 80, rows: 24, colored: true },
    { columns: 121, rows: 37, colored: true },
    { columns: 80, rows: 24, colored: false },
  ])("sending only the changes ends in the same picture as drawing afresh: %o", async (size) => {
    const { play, taps } = await autoplay(name, 150);
    play.state = play.game.start(1);
    const frames = taps.map((keys) => {
      for (const key of keys) play.press({ name: key, event: "press" });
      play.tick();
      return frameOf(name, play, size);
    });
    const afresh = pictureOfScreen(await screenAfter(frames.slice(-1)));
    expect(pictureOfScreen(await screenAfter(frames))).toBe(afresh);
  });
});

test("a tool's arguments cannot steer the terminal or push the top line out of place", async () => {
  const args = { command: `echo \x1b[2J日\n${"long ".repeat(50)}` };
  const agent = { phase: "writing", tools: new Map([["1", { name: "bash", args }]]) };
  const [top] = textOf(frameOf("ping", (await autoplay("ping", 0)).play, { agent })).split("\n");
  expect(top).toMatch(/^ ● Agent running bash: echo \? long .*… {2}ping {2}best 0$/);
  expect(top).toHaveLength(79);
});

test("the README's pictures are today's frames (scripts/pictures.ts writes them)", async () => {
  const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
  for await (const { name, svg } of pictures()) {
    expect(read(`pictures/${name}.svg`), name).toBe(svg);
    expect(read("README.md")).toContain(`(pictures/${name}.svg)`);
  }
});
