// A Pi extension that tells the rig when Pi takes input: keys sent any earlier would be lost.
import { writeFileSync } from "node:fs";
import type { ExtensionAPI } from "@mariozechner/pi-coding-agent";

export default function ready(pi: ExtensionAPI) {
  pi.on("resources_discover", () => {
    const flag = process.env.RIG_READY_FILE;
    if (flag) setTimeout(() => writeFileSync(flag, ""), 50);
  });
}
