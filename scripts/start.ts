// Opens Pi with every extension of this checkout, in the folder where `npm start` was typed.
import { spawnSync } from "node:child_process";
import { PI, REPOSITORY } from "../test/rig/sandbox.ts";

// Ctrl+C belongs to Pi, which shares this terminal.
process.on("SIGINT", () => {});
const args = [PI.current, "-e", REPOSITORY, ...process.argv.slice(2)];
process.exit(spawnSync(process.execPath, args, { cwd: process.env.INIT_CWD, stdio: "inherit" }).status ?? 1);
