// 200 iterations in the real Pi, with a fresh and with a kept context: what is sent, and what the loop costs in time.
import { median, reportRatio } from "../../../test/rig/measure.ts";
import { createSandbox } from "../../../test/rig/sandbox.ts";

const ITERATIONS = 200;

// Pi calls handlers in load order, and rebuilds its view of the session after each one. With two clocks before the
// loop's handler and one after, the first gap is one such rebuild, and the second is two and the loop's own work.
const clock = `import { appendFileSync } from "node:fs";
export default (pi) => {
  const times = [];
  pi.on("turn_end", () => void times.push(performance.now()));
  pi.on("session_shutdown", () => appendFileSync(process.env.HOME + "/times", JSON.stringify(times) + "\\n"));
};`;

async function runLoop(context: "fresh" | "keep") {
  const items = Array.from({ length: 20 }, (_, item) => `- [ ] Move module ${item + 1} to the new interface\n`);
  const box = await createSandbox({
    // Large enough that Pi never summarises the kept context.
    models: [{ id: "claude-scripted", contextWindow: 2_000_000 }],
    files: { ".ralph/job.md": `# Migrate\n\n${items.join("")}`, "~/a.ts": clock, "~/b.ts": clock, "~/c.ts": clock },
    script: (_request, index) => ({
      calls: [
        { name: "write", arguments: { path: "work.txt", content: `Step ${index}\n${"A line of work.\n".repeat(60)}` } },
        { name: "ralph_done", arguments: { note: "One more step is done. Go on with the next." } },
      ],
    }),
  });
  box.git("init");
  const extensions = [box.path("~/a.ts"), box.path("~/b.ts"), `${import.meta.dirname}/..`, box.path("~/c.ts")];
  const command = `/ralph start job --until false --max-iterations ${ITERATIONS} --context ${context}`;
  const { code, stderr } = await box.run([...extensions.flatMap((path) => ["-e", path]), "-p", command]);
  const { requests } = box.model;
  if (code !== 2 || requests.length !== ITERATIONS) throw new Error(`The loop did not run its course:\n${stderr}`);
  const lines = box.read("~/times").trim().split("\n");
  const [a = [], b = [], c = []] = lines.map((line): number[] => JSON.parse(line));
  await box.dispose();
  const gaps = (from: number[], to: number[]) => to.map((time, index) => time - (from[index] ?? NaN));
  const arrivals = requests.map(({ receivedAt }) => receivedAt);
  const rebuilds = gaps(a, b);
  return {
    bytes: requests.map(({ bytes }) => bytes),
    ownMs: gaps(b, c).map((gap, index) => gap - 2 * (rebuilds[index] ?? NaN)),
    wholeMs: gaps(arrivals, arrivals.slice(1)),
  };
}

const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);
const megabytes = (values: number[]) => `${(total(values) / 1e6).toFixed(1)} MB`;

function sizeGrowth(bytes: number[]) {
  const [early = NaN, late = NaN] = [bytes[4], bytes.at(-1)];
  return { ratio: late / early, detail: `${late} bytes against ${early}` };
}

function timeGrowth(ms: number[]) {
  const [early, late] = [median(ms.slice(10, 60)), median(ms.slice(-50))];
  return { ratio: late / early, detail: `${late.toFixed(1)} ms against ${early.toFixed(1)} ms` };
}

const fresh = await runLoop("fresh");
const keep = await runLoop("keep");
const note = (what: string, { ratio, detail }: { ratio: number; detail: string }) =>
  console.log(`     ${what}: ${ratio.toFixed(3)}x ${detail}`);

const size = sizeGrowth(fresh.bytes);
reportRatio("request at iteration 200 against 5", size.ratio, 1.05, size.detail);
note("the same with --context keep", sizeGrowth(keep.bytes));
note("bytes sent in all, fresh against keep", {
  ratio: total(fresh.bytes) / total(keep.bytes),
  detail: `${megabytes(fresh.bytes)} against ${megabytes(keep.bytes)}`,
});
const own = timeGrowth(fresh.ownMs);
reportRatio("the loop's own time, last 50 iterations against 11 to 60", own.ratio, 1.2, own.detail);
note("the same for a whole iteration, Pi's work included", timeGrowth(fresh.wholeMs));
