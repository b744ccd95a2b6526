// From pasting 1,000 lines until the screen shows them, after /paste, against Pi's own paste until its marker shows.
import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { compare, elapsedMs, reportRatio } from "../../../test/rig/measure.ts";
import { createSandbox } from "../../../test/rig/sandbox.ts";
import { KEYS } from "../../../test/rig/terminal.ts";

const box = await createSandbox({ extensions: ["raw-paste"] });
const terminal = await box.terminal();
const screen = new EventEmitter();
terminal.emulator.onWriteParsed(() => screen.emit("change"));
let pastes = 0;

async function timePaste(lineOf: (number: number) => string, shown: string) {
  // New text each time: Pi remembers the width of lines that it has drawn.
  const lines = Array.from({ length: 999 }, () => lineOf(pastes++));
  await sleep(100); // Past Pi's wait between frames.
  const elapsed = await elapsedMs(async () => {
    terminal.write(`\x1b[200~${lines.join("\r")}\rTHE END\x1b[201~`);
    while (!terminal.screen().includes(shown)) await once(screen, "change");
  });
  await terminal.press(KEYS.ctrlC, "x", KEYS.backspace);
  await terminal.waitFor((screen) => !screen.includes(shown));
  await sleep(500); // A second Ctrl+C any sooner would end Pi.
  return elapsed;
}

const code = (number: number) => `\tconst value${number} = compute(${number}, "some text", options);`;
const log = (number: number) => `${number} ${"GET /api/orders 200 in 12 ms ".repeat(4)}`;
const TEXTS = {
  "no line wraps": code,
  "one line in five wraps": (number: number) => (number % 5 === 0 ? log(number) : code(number)),
  "every line wraps": log,
};

for (const [name, lineOf] of Object.entries(TEXTS)) {
  const { ours, baseline, ratio } = await compare(
    9,
    async () => {
      await terminal.submit("/paste");
      await terminal.waitFor("The next paste");
      return timePaste(lineOf, "THE END");
    },
    () => timePaste(lineOf, "[paste #"),
  );
  const what = `/paste of 1,000 lines (${name})`;
  const detail = `${ours.toFixed(1)} ms against ${baseline.toFixed(1)} ms`;
  // Wrapping is Pi's own work, the same for any text in its editor, so it is shown but not held to the goal.
  if (lineOf === code) reportRatio(what, ratio, 2, detail);
  else console.log(`     ${what}: ${ratio.toFixed(3)}x ${detail}`);
}
await box.dispose();
