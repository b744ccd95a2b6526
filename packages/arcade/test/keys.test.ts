// From the bytes of a key to a game's input, and the phases that keys move a game through.
import { expect, test } from "vitest";
import { Controls, TAP_TICKS } from "../src/cabinet/controls.ts";
import { isLeaveKey, readKey } from "../src/cabinet/keys.ts";
import { COUNT_TICKS, Play } from "../src/cabinet/play.ts";

/** A game that only notes its input. `type` takes keys, and numbers of ticks to wait. */
function recorder(phase = "playing") {
  const game = { advance: (inputs, input) => inputs.push(input), status: () => ({ score: 0, progress: "" }) };
  const play = new Play(game, [], phase, new Controls());
  function type(...steps) {
    for (const next of steps) {
      if (typeof next === "string") play.press(readKey(next));
      else for (let tick = 0; tick < next; tick++) play.tick();
    }
    const heldTicks = play.state.map(({ held }) => (held.length > 0 ? "#" : ".")).join("");
    return { phase: play.phase, pressed: play.state.flatMap(({ pressed }) => pressed), heldTicks };
  }
  return { play, type };
}

const RELEASE = { left: "\x1b[1;1:3D", space: "\x1b[32;1:3u", enter: "\x1b[13;1:3u" };

test.each([
  ["left", ["\x1b[D", "\x1bOD", "a", "A", "h", "H", "\x1b[97;65u", "\x1b[1;65D"]],
  ["down", ["\x1b[B", "s", "S", "j", "J"]],
  ["up", ["\x1b[A", "w", "W", "k", "K"]],
  ["right", ["\x1b[C", "d", "D", "l", "L"]],
  ["fire", [" ", "\x1b[32;65u"]],
])("%s is an arrow or a letter, with or without Caps Lock", (button, keys) => {
  for (const key of keys) expect(recorder().type(key, 1).pressed, JSON.stringify(key)).toEqual([button]);
});

test("Esc, Q and Ctrl+C leave, and Enter does nothing in any phase", () => {
  const leaving = ["\x1b", "\x1b\x1b", "\x1b[27u", "q", "Q", "\x03", "\x1b[99;5u", "\x1b[99;69u"];
  expect(leaving.filter((data) => !isLeaveKey(readKey(data)))).toEqual([]);
  for (const phase of ["ready", "playing", "paused", "agentFinished"]) {
    expect(recorder(phase).type("\r", 1)).toMatchObject({ phase, pressed: [] });
  }
});

test("without releases, a tap is one step and repeats join up", () => {
  expect(recorder().type("a", TAP_TICKS + 2).heldTicks).toBe("####..");
  expect(recorder().type("a", 3, "a", 2, "a", 1, "a", 5).heldTicks).toBe("#########..");
});

test("with releases, a key is held until it is let go", () => {
  expect(recorder().type(RELEASE.enter, "\x1b[D", 8, RELEASE.left, 2).heldTicks).toBe("########..");
});

test("a held Space is one press, however the terminal reports its repeats", () => {
  const repeat = "\x1b[32;1:2u";
  expect(recorder().type(" ", 1, " ", 1, " ", 2, " ", 1).pressed).toEqual(["fire"]);
  expect(recorder().type(RELEASE.enter, " ", 15, repeat, 1, repeat, 1).pressed).toEqual(["fire"]);
  expect(recorder().type(RELEASE.enter, " ", 15, " ", 1, " ", 1).pressed).toEqual(["fire"]);
  expect(recorder().type(RELEASE.enter, " ", RELEASE.space, " ", 1).pressed).toEqual(["fire", "fire"]);
});

test("a pause lets go of held keys, and ends in one count that a game key cuts short", () => {
  expect(recorder().type(RELEASE.enter, "\x1b[D", 1, "P", 9, "p", COUNT_TICKS + 1).heldTicks).toBe("#..");
  expect(recorder("paused").type(" ", 2)).toMatchObject({ phase: "countdown", pressed: [] });
  expect(recorder("paused").type(" ", 2, "a", 1)).toMatchObject({ phase: "playing", pressed: ["left"] });
});

test("game keys neither clear the agent's banner nor skip the countdown after it", () => {
  const { play, type } = recorder();
  play.pause("agentFinished");
  expect(type(" ", "a", 5).phase).toBe("agentFinished");
  expect(type("p", " ", 2 * COUNT_TICKS - 1, " ", COUNT_TICKS).phase).toBe("countdown");
  expect(type(1)).toMatchObject({ phase: "playing", pressed: [] });
});
