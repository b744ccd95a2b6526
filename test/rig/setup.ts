import * as fc from "fast-check";
import { afterEach, expect } from "vitest";
import { openSandboxes } from "./sandbox.ts";

fc.configureGlobal({ seed: 1 });

afterEach(async () => {
  const sandboxes = [...openSandboxes];
  await Promise.all(sandboxes.map((sandbox) => sandbox.dispose()));
  const refusals = sandboxes.flatMap((sandbox) => sandbox.model.refusals);
  expect(refusals, "requests that a provider would refuse").toEqual([]);
});
