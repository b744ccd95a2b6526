import { rmSync, symlinkSync } from "node:fs";
import { zstdCompressSync } from "node:zlib";
import { expect, test } from "vitest";
import { codex, goOn, imported, jsonl, PNG, sandbox, uuid } from "./logs.ts";

const { item, user, says, calls, patches, result, event, log, path } = codex;

test("tools get Pi's names, and boilerplate and duplicates are left out", async () => {
  const patch =
    "*** Begin Patch\n*** Add File: a\n+new\n*** Update File: b\n@@ fn\n same\n-x\n+y\n@@\n-p\n+q\n*** End Patch\n";
  const removal = "*** Begin Patch\n*** Delete File: c\n*** End Patch";
  const picture = [{ type: "input_image", image_url: `data:image/png;base64,${PNG}` }];
  const { box, ...run } = await imported(
    log([
      item({ type: "message", role: "developer", content: [{ type: "input_text", text: "Rules" }] }),
      user("<environment_context><cwd>/srv/orchard</cwd></environment_context>"),
      user("# AGENTS.md instructions for /srv/orchard\nBe brief."),
      event("user_message", { message: "Graft it." }),
      user("# Context from my IDE setup:\n## Open tabs\n## My request for Codex:\nGraft it.\n"),
      calls("1", "exec_command", { cmd: "make", workdir: "/srv/it's" }),
      calls("2", "shell", { command: ["bash", "-lc", "ls | wc"], workdir: "/srv/orchard" }),
      result("1", "Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code 2\nOutput:\nno rule\n"),
      result("2", JSON.stringify({ output: "4", metadata: { exit_code: 0 } })),
      patches("3", patch),
      result("3", "Success."),
      patches("4", removal),
      result("4", "Deleted."),
      calls("5", "view_image", { path: "p.png" }),
      result("5", picture),
      says("Grafted."),
      event("agent_message", { message: "Grafted." }),
      user(
        "<user_shell_command>\n<command>\ndate\n</command>\n<result>\nExit code: 0\nDuration: 1\nOutput:\nMay\n</result>\n</user_shell_command>",
      ),
      item({ type: "agent_message", content: [{ type: "input_text", text: "A report." }] }),
    ]),
  );
  const edits = [
    { oldText: "same\nx", newText: "same\ny" },
    { oldText: "p", newText: "q" },
  ];
  expect(run.calls).toEqual([
    ["bash", { command: `cd '/srv/it'\\''s' && make` }],
    ["bash", { command: "ls | wc" }],
    ["write", { path: "a", content: "new\n" }],
    ["edit", { path: "b", edits }],
    ["apply_patch", { input: removal }],
    ["read", { path: "p.png" }],
  ]);
  expect(run.said.slice(0, 4)).toEqual(["Graft it.", "no rule\n\nCommand exited with code 2", "4", "Success."]);
  expect(run.said.slice(-3)).toEqual(["Grafted.", "Ran `date`\n```\nMay\n```", "A report."]);
  expect(run.request.messages.filter(({ images }) => images === 1)).toHaveLength(1);
  const failed = box.sessions()[0].entries.filter((entry) => entry.message?.isError);
  expect(failed.map((entry) => entry.message.toolName)).toEqual(["bash"]);
});

test("a summary replaces the answers, an encrypted one does not, and a rollback drops turns", async () => {
  const history = (...items) => items.map(({ payload }) => payload);
  const { said, stderr } = await imported(
    log([
      user("First."),
      says("Forgotten."),
      {
        type: "compacted",
        payload: { message: "The gist.", replacement_history: history(user("First."), user("The gist.")) },
      },
      user("Second."),
      says("Remembered."),
      {
        type: "compacted",
        payload: { message: "", replacement_history: [{ type: "compaction", encrypted_content: "x" }] },
      },
      user("Dead."),
      says("Dead."),
      user("Dead too."),
      event("thread_rolled_back", { num_turns: 2 }),
      user("Third."),
    ]),
  );
  expect(said).toEqual([
    expect.stringMatching(/First\.\n\n## Summary\n\nThe gist\./),
    "Second.",
    "Remembered.",
    "Third.",
  ]);
  expect(stderr).toContain("3 turns on side branches");
  expect(stderr).toContain("1 encrypted compaction");
});

test("a thread is put together from its files, compressed or archived, and a missing one is named", async () => {
  const [parent, fork, segment] = [uuid(10), uuid(11), uuid(12)];
  const base = (thread_id, end) => ({ firstOrdinal: end, history_base: { thread_id, end_ordinal_exclusive: end } });
  const archived = `${path(parent, "~/codex/archived_sessions")}.zst`;
  const box = await sandbox({
    files: {
      [archived]: zstdCompressSync(log([user("one"), says("two"), user("the parent's own")], { id: parent })),
      [path(fork, "~/codex/sessions/2026/01/02")]: log([user("three"), says("four"), user("reverted")], {
        id: fork,
        ...base(parent, 4),
      }),
      [path(`${fork}_${segment}`, "~/codex/sessions/2026/01/03")]: log([user("five")], { id: fork, ...base(fork, 8) }),
      "~/codex/session_index.jsonl": jsonl([
        { id: fork, thread_name: "Old" },
        { id: fork, thread_name: "Cider" },
      ]),
    },
  });
  box.env.CODEX_HOME = box.path("~/codex");
  const whole = await goOn(box, fork);
  expect(whole.said).toEqual(["one", "two", "three", "four", "five"]);
  expect(whole.stderr).toContain("Imported Codex: Cider");
  const session = box.read(box.sessions()[0].file);
  expect([session.includes("reverted"), session.includes("the parent's own")]).toEqual([true, false]);

  rmSync(box.path(archived));
  const part = await goOn(box, fork);
  expect(part.said).toEqual(["three", "four", "five"]);
  expect(part.stderr).toContain(`rollout-*${parent}.jsonl, which was not found`);
});

test("the oldest layout is read, and events stand in for missing messages", async () => {
  const bare = [{ id: uuid(3), timestamp: "2025-08-01T00:00:00Z", instructions: null }, { record_type: "state" }];
  expect((await imported(jsonl([...bare, user("Hi").payload, says("Hello").payload]))).said).toEqual(["Hi", "Hello"]);
  expect((await imported(log([event("user_message", { message: "Hi" }), says("Hello")]))).said).toEqual([
    "Hi",
    "Hello",
  ]);
});

test("a script that makes one call is that call", async () => {
  const script = (call_id, input, ...printed) => [
    codex.item({ type: "custom_tool_call", call_id, name: "exec", input }),
    codex.result(
      call_id,
      ["Script completed\nWall time 0.1 seconds\nOutput:\n", ...printed].map((text) => ({ type: "input_text", text })),
    ),
  ];
  const several = 'text(await tools.exec_command({cmd:"a"})); text(await tools.exec_command({cmd:"b"}));';
  const patch = JSON.stringify("*** Begin Patch\n*** Add File: a.txt\n+pear\n*** End Patch");
  const { calls, said } = await imported(
    codex.log([
      codex.user("Go"),
      ...script("a", 'const r = await tools.exec_command({cmd: "echo \\"a: b\\""});\ntext(r.output);', "a: b"),
      ...script("b", 'text(await tools.exec_command({cmd:"make"}))', '{"chunk_id":"1","exit_code":2,"output":"no"}'),
      ...script("c", `text(await tools.apply_patch(${patch}));`, "{}"),
      ...script("d", several, "1", "2"),
    ]),
  );
  expect(calls).toEqual([
    ["bash", { command: 'echo "a: b"' }],
    ["bash", { command: "make" }],
    ["write", { path: "a.txt", content: "pear\n" }],
    ["exec", { input: several }],
  ]);
  expect(said).toEqual(["Go", "a: b", "no\n\nCommand exited with code 2", "{}", "1\n2"]);
});

test("a thread that was recorded through a link to the project is the project's", async () => {
  const box = await sandbox();
  symlinkSync(box.project, box.path("~/link"));
  box.write({ [codex.path(uuid(2))]: codex.log([codex.user("Go"), codex.says("Gone")], { cwd: box.path("~/link") }) });
  const { said, stderr } = await goOn(box, "latest");
  expect(said).toEqual(["Go", "Gone"]);
  expect(stderr).not.toContain("another directory");
});
