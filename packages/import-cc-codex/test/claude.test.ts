import { expect, test } from "vitest";
import { claude, goOn, imported, PNG } from "./logs.ts";

const { user, says, thinks, calls, result, attachment, log } = claude;

test("parallel calls keep every result, and a rewound turn is a side branch", async () => {
  const { box, said, stderr } = await imported(
    log([
      user("Count the trees."),
      thinks("Two files.", { id: "m1" }),
      calls("a", "Read", { file_path: "a.txt" }, { id: "m1", uuid: "call-a" }),
      calls("b", "Skill", { skill: "count" }, { id: "m1", uuid: "call-b" }),
      result("b", "Launching"),
      user("Count in dozens.", { isMeta: true }),
      result("a", "three", { parentUuid: "call-a" }),
      attachment({ type: "queued_command", prompt: "Bushes too." }),
      says("Five.", { uuid: "fork" }),
      user("Fell them."),
      says("Felled."),
      user("Water them.", { parentUuid: "fork" }),
      says("Watered."),
      { type: "progress", parentUuid: "call-a" },
    ]),
  );
  const rest = ["Count in dozens.", "Bushes too.", "Five.", "Water them.", "Watered."];
  expect(said).toEqual(["Count the trees.", "Launching", "three", ...rest]);
  const entries = box.sessions()[0].entries;
  const parentOf = (text) => entries.find((entry) => entry.message?.content[0]?.text === text).parentId;
  expect(parentOf("Fell them.")).toBe(parentOf("Water them."));
  expect(stderr).toContain("2 turns on side branches");
});

test("a compaction keeps its tail, and an explicit pointer picks the leaf", async () => {
  const compactMetadata = { preTokens: 900, preservedMessages: { uuids: ["kept"] } };
  const { box, said } = await imported(
    log([
      user("Old question."),
      says("Kept answer.", { uuid: "kept" }),
      { type: "system", subtype: "compact_boundary", parentUuid: null, logicalParentUuid: "kept", compactMetadata },
      attachment({ type: "date" }),
      user("The gist.", { isCompactSummary: true }),
      user("New question."),
      says("New answer.", { uuid: "chosen" }),
      user("Abandoned."),
      { loose: true, type: "last-prompt", leafUuid: "chosen", explicit: true },
    ]),
  );
  expect(said).toEqual([expect.stringContaining("The gist."), "Kept answer.", "New question.", "New answer."]);
  expect(box.sessions()[0].entries.filter((entry) => entry.type === "compaction")).toMatchObject([
    { tokensBefore: 900 },
  ]);
});

test("boilerplate and subagents are left out, and what the user brought stays", async () => {
  const image = { type: "image", source: { media_type: "image/jpeg", data: PNG } };
  const { said, request, stderr } = await imported(
    log([
      user("An earlier tree."),
      user("<local-command-caveat>Ignore.</local-command-caveat>", { isMeta: true, parentUuid: null }),
      user("<command-name>/cost</command-name>"),
      user("<local-command-stdout>$1</local-command-stdout>"),
      user(
        "<command-message>prune</command-message><command-name>/prune</command-name><command-args>oak</command-args>",
      ),
      user("Prune the oak.", { isMeta: true }),
      attachment({ type: "instructions", text: "CLAUDE.md" }),
      attachment({ type: "file", filename: "oak.txt", content: { file: { content: "tall" } } }),
      { loose: true, ...says("Inner work.", { isSidechain: true, uuid: "inner" }) },
      { type: "assistant", message: { model: "<synthetic>", content: [{ type: "text", text: "API error" }] } },
      { type: "hologram" },
      user("<bash-input>ls</bash-input>"),
      user("<bash-stdout>oak.txt</bash-stdout><bash-stderr></bash-stderr>"),
      user([{ type: "text", text: "<system-reminder>Be nice.</system-reminder>\nSee this." }, image]),
      user("[Request interrupted by user]"),
      user("<task-notification><task-id>1</task-id><result>All pruned.</result></task-notification>"),
    ]),
  );
  const shell = "Ran `ls`\n```\noak.txt\n```";
  expect(said).toEqual([
    "/prune oak",
    "Prune the oak.",
    "Contents of oak.txt:\ntall",
    shell,
    "See this.",
    "All pruned.",
  ]);
  expect(JSON.stringify(request.body)).toContain(`"media_type":"image/png","data":"${PNG}"`);
  expect(stderr).toContain("1 subagent, 1 unknown type hologram");
});

test("tools get Pi's names, and odd calls suit Claude and GPT alike", async () => {
  const structuredPatch = [{ oldStart: 7, newStart: 7, lines: [" keep", "-a", "+b"] }];
  const { box, ...run } = await imported(
    log([
      calls("same|id", "Edit", { file_path: "f", old_string: "a", new_string: "b" }),
      result("same|id", "Done\n\n<system-reminder>\nBe careful.\n</system-reminder>\n", {
        toolUseResult: { structuredPatch },
      }),
      calls("same|id", "Bash", { command: "true", timeout: 1500, description: "d" }),
      result("same|id", "", { is_error: true }),
      result("lost", "stray output"),
      says(" "),
      thinks("Only thinking."),
      calls("g", "Grep", { pattern: "x\ud800", "-i": true, "-C": 2 }),
      calls("m", `mcp__a.b__${"c".repeat(80)}`, null),
    ]),
  );
  expect(run.calls).toEqual([
    ["edit", { path: "f", edits: [{ oldText: "a", newText: "b" }] }],
    ["bash", { command: "true", timeout: 2 }],
    ["grep", { pattern: "x\ufffd", ignoreCase: true, context: 2 }],
    [`mcp__a_b__${"c".repeat(54)}`, {}],
  ]);
  const interrupted = expect.stringContaining("No result was recorded");
  const start = expect.stringContaining("start of this conversation");
  expect(run.said).toEqual([
    start,
    "Done",
    "(no output)",
    expect.stringContaining("stray output"),
    interrupted,
    interrupted,
  ]);
  expect(box.sessions()[0].entries.find((entry) => entry.message?.details).message.details.diff).toBe(
    " 7 keep\n-8 a\n+8 b",
  );
  expect((await goOn(box, "log.jsonl", "--model", "gpt-scripted")).calls).toEqual(run.calls);
});

test("turns survive missing, circular and forward parent links", async () => {
  const { said } = await imported(
    log([
      user("one", { parentUuid: "three" }),
      says("two"),
      user("three", { uuid: "three" }),
      says("four", { parentUuid: "gone", uuid: "four" }),
      says("six", { parentUuid: "five", uuid: "six" }),
      user("five", { parentUuid: "four", uuid: "five" }),
      user("seven", { parentUuid: "six" }),
      says("eight", { parentUuid: "self", uuid: "self" }),
    ]),
  );
  expect(said).toEqual(["one", "two", "three", "four", "five", "six", "seven", "eight"]);
});

test("the session is labelled, dated and free", async () => {
  const { box, stderr } = await imported(
    log([
      { loose: true, type: "summary", summary: "Another session", leafUuid: "elsewhere" },
      user("Hello"),
      says("Hi", { id: "m" }),
      says("there", { id: "m" }),
      { loose: true, type: "custom-title", customTitle: "Pear harvest" },
      { loose: true, type: "ai-title", aiTitle: "Greeting" },
    ]),
  );
  const [header, prompt, answer, record, name] = box.sessions()[0].entries;
  expect(header).toMatchObject({ version: 3, cwd: box.project, timestamp: "2026-01-02T03:04:01.000Z" });
  expect(prompt.message.timestamp).toBe(Date.parse(header.timestamp));
  expect(answer.message.usage).toMatchObject({ input: 0, output: 0, totalTokens: 0, cost: { total: 0 } });
  expect(record).toMatchObject({ type: "custom", customType: "import" });
  expect(record.data).toMatchObject({
    version: 1,
    source: "claude",
    path: box.path("log.jsonl"),
    id: expect.stringMatching(/^0{8}-/),
    toolVersion: "2.1.0",
    directory: "/srv/orchard",
    branch: "pears",
    models: ["claude-old"],
    tokens: { input: 10, output: 5 },
  });
  expect(name.name).toBe("Claude Code: Pear harvest");
  expect(stderr).toContain("belongs to another directory: /srv/orchard");
});

test("a prompt typed during a call can be rewound, and an editor's selection is no title", async () => {
  const selection = "<ide_selection>Lines 3 to 9</ide_selection>";
  const { said, stderr } = await imported(
    log([
      user([selection, "Fix this"].map((text) => ({ type: "text", text }))),
      calls("a", "Bash", { command: "make" }),
      result("a", "built"),
      attachment({ type: "queued_command", prompt: "taken back" }),
      says("An answer to it"),
      user("instead", { parentUuid: "row-2" }),
      says("Done"),
    ]),
  );
  expect(said).toEqual([`${selection}\nFix this`, "built", "instead", "Done"]);
  expect(stderr).toContain("Claude Code: Fix this\n");
});
