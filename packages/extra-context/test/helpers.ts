import { createSandbox } from "../../../test/rig/sandbox.ts";

export const PROJECT_CONFIG = ".pi/pi-extra-context.json";
export const USER_CONFIG = "~/.pi/agent/extensions/pi-extra-context.json";

export async function createProject(options) {
  const box = await createSandbox({ extensions: ["extra-context"], ...options });
  box.git("init");
  return box;
}

/** The names after `MARK-` in a text, in order. */
export const marks = (text) => text.match(/(?<=MARK-)[\w-]+/g) ?? [];
