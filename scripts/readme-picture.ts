// Writes the README's picture of an import, from the screen of the real Pi.
import { readFileSync, writeFileSync } from "node:fs";
import { createSandbox, REPOSITORY } from "../test/rig/sandbox.ts";
import { pictureOfScreen } from "./picture.ts";

const box = await createSandbox({
  extensions: ["import-cc-codex"],
  settings: { theme: "dark" },
  env: { COLORTERM: "truecolor" },
});
try {
  const log = readFileSync(`${REPOSITORY}/examples/import/claude.jsonl`, "utf8");
  box.write({ "log.jsonl": log.replaceAll("/srv/shop", box.project) });
  const terminal = await box.terminal(["--import", "log.jsonl"], { rows: 30 });
  await terminal.waitFor("secret masked");
  const title = "A Claude Code conversation, opened in Pi";
  writeFileSync(`${REPOSITORY}/docs/pictures/import.svg`, pictureOfScreen(terminal.emulator, { title }));
} finally {
  await box.dispose();
}
