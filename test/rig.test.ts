import { describe, expect, test } from "vitest";
import { readRequest } from "./rig/requests.ts";
import { createSandbox } from "./rig/sandbox.ts";
import { shapeFault } from "./rig/shape.ts";

describe.each([
  ["current Pi", false],
  ["Pi 0.73.1", true],
])("%s", (_, legacy) => {
  test.each(["anthropic-messages", "openai-responses", "openai-completions"])("calls a tool over %s", async (api) => {
    const box = await createSandbox({
      legacy,
      models: [{ id: "any", api }],
      files: { "note.txt": "a pear" },
      script: [{ text: "Looking.", calls: [{ name: "read", arguments: { path: "note.txt" } }] }, "It is a pear."],
    });
    expect(await box.run(["-p", "What is it?"])).toMatchObject({ code: 0, stdout: "It is a pear.\n" });
    expect(box.model.requests[1].last).toBe("a pear");
    expect(box.model.requests[1].tools).toContain("read");
  });

  test("answers in a terminal", async () => {
    const box = await createSandbox({ legacy, script: ["Hello there."] });
    const terminal = await box.terminal();
    await terminal.submit("Hi");
    await terminal.waitFor("Hello there.");
    expect(box.model.requests[0].last).toBe("Hi");
  });
});

const user = { role: "user", content: "Hi" };
const call = (id) => ({ role: "assistant", content: [{ type: "tool_use", id, name: "read", input: {} }] });
const result = (id) => ({ role: "user", content: [{ type: "tool_result", tool_use_id: id, content: "x" }] });

test.each([
  ["empty text", [{ role: "user", content: " " }]],
  ["call without its result", [user, call("a"), user]],
  ["result without its call", [user, result("a")]],
  ["bad call id", [user, call("a|b"), result("a|b")]],
  ["repeated call id", [user, call("a"), result("a"), call("a"), result("a")]],
  ["thinking not signed", [user, { role: "assistant", content: [{ type: "thinking", signature: "" }] }, user]],
])("the scripted model refuses: %s", (fault, messages) => {
  expect(shapeFault(readRequest("anthropic-messages", JSON.stringify({ messages }), 0))).toContain(fault);
});
