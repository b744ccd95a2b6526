// What both context packages cost in the real Pi: in a large repository, and with 200 rules.
import { mkdirSync, writeFileSync } from "node:fs";
import { compare, median, reportRatio } from "../../../test/rig/measure.ts";
import { createSandbox, type Files, REPOSITORY, type Sandbox } from "../../../test/rig/sandbox.ts";

const RULES = 200;
const PROMPTS = 20;
const ours = ["agent-guidance", "extra-context"].map((name) => `${REPOSITORY}/packages/${name}`);
const load = (extensions: string[]) => extensions.flatMap((path) => ["-e", path]);

async function createProject(files: Files, sourceFiles: number) {
  const box = await createSandbox({ files: { "AGENTS.md": "Run the tests before you commit.\n", ...files } });
  box.git("init");
  for (let folder = 0; folder < sourceFiles / 100; folder++) {
    mkdirSync(box.path(`src/${folder}`), { recursive: true });
    for (let file = 0; file < 100; file++) writeFileSync(box.path(`src/${folder}/${file}.ts`), "");
  }
  return box;
}

async function timeToFirstRequest(box: Sandbox, extensions: string[]) {
  const { startedAt, stderr } = await box.run([...load(extensions), "-p", "Hello"]);
  const request = box.model.requests.pop();
  if (!request) throw new Error(`Pi sent no request:\n${stderr}`);
  return request.receivedAt - startedAt;
}

async function benchRepositorySize() {
  const [large, small] = [await createProject({}, 100_000), await createProject({}, 100)];
  const times = await compare(
    30,
    () => timeToFirstRequest(large, ours),
    () => timeToFirstRequest(small, ours),
  );
  const detail = `${times.ours.toFixed(0)} ms against ${times.baseline.toFixed(0)} ms`;
  reportRatio("start with 100,000 files against 100", times.ratio, 1.05, detail);
  await Promise.all([large.dispose(), small.dispose()]);
}

// Pi runs handlers in the order of loading, so a clock on each side of ours times just their work.
const HOOKS = `["before_agent_start", "tool_call", "tool_result"]`;
const CLOCKS = {
  "~/start.ts": `export default (pi) => ${HOOKS}.forEach((hook) => pi.on(hook, () => { globalThis.since = performance.now(); }));`,
  "~/stop.ts": `import { writeFileSync } from "node:fs";
    export default (pi) => {
      const times = {};
      for (const hook of ${HOOKS}) pi.on(hook, () => void (times[hook] ??= []).push(performance.now() - globalThis.since));
      pi.on("session_shutdown", () => writeFileSync("times.json", JSON.stringify(times)));
    };`,
  "~/empty.ts": "export default function () {}",
};

function ruleFile(index: number): [string, string] {
  const body = `# Area ${index}\n\n${`- Keep the parts of area ${index} small, and test each of them.\n`.repeat(15)}`;
  return index % 2 === 0
    ? [`.claude/rules/${index}.md`, `---\npaths:\n  - "src/${index}/**/*.{ts,tsx}"\n---\n${body}`]
    : [`.cursor/rules/${index}.mdc`, `---\nglobs: **/${index}/*.ts, *.area${index}\n---\n${body}`];
}

async function benchRules() {
  const rules = Object.fromEntries(Array.from({ length: RULES }, (_, index) => ruleFile(index)));
  const box = await createProject({ ...rules, ...CLOCKS }, 100 * PROMPTS * 2);
  const starts: number[] = [];
  for (let run = 0; run < 7; run++) starts.push(await timeToFirstRequest(box, [box.path("~/empty.ts")]));
  const startMs = median(starts);

  // Every call is the dear kind: it touches a file whose rule the model has not seen.
  let area = 0;
  box.model.script = (_, index) => {
    if (index % 3 === 2) return "Done";
    const path = `src/${area++}/0.ts`;
    return {
      calls: [
        index % 3 ? { name: "bash", arguments: { command: `wc -l ${path}` } } : { name: "read", arguments: { path } },
      ],
    };
  };
  await box.run([
    ...load([box.path("~/start.ts"), ...ours, box.path("~/stop.ts")]),
    "-p",
    ...Array(PROMPTS).fill("Go"),
  ]);
  const shown = box.model.requests.at(-1)?.conversation.match(/# Area/g)?.length;
  if (shown !== area) throw new Error(`${area} calls brought ${shown} rules.`);

  const times: Record<"before_agent_start" | "tool_call" | "tool_result", number[]> = JSON.parse(
    box.read("times.json"),
  );
  const calls = times.tool_call.map((ms, index) => ms + (times.tool_result[index] ?? NaN));
  for (const [what, [first = NaN, ...later], goal] of [
    ["a tool call", calls, 0.01],
    ["a later prompt", times.before_agent_start, 0.02],
  ] as const) {
    const detail = `${median(later).toFixed(1)} ms against ${startMs.toFixed(0)} ms; the first, which loads code, ${first.toFixed(0)} ms`;
    reportRatio(`${what} with ${RULES} rules against Pi's start`, median(later) / startMs, goal, detail);
  }
  await box.dispose();
}

await benchRules();
await benchRepositorySize();
