// Runs a command with a Node that Pi accepts, the pinned pnpm and the dependencies in place.
// What it fetches goes in .toolchain/. Plain JavaScript, because it starts on whichever Node is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const tools = join(root, ".toolchain");
const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
const putOnPath = (folder) => (process.env.PATH = folder + delimiter + process.env.PATH);

function fail(message) {
  console.error(message);
  process.exit(1);
}

function setUp(what, command, args) {
  console.error(`Setting up ${what}…`);
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2] });
  if (status !== 0) fail(`Could not set up ${what}: ${error?.message ?? `${command} failed, as shown above`}.`);
}

function provideNode() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 19)) return;
  const prefix = join(tools, "node");
  if (!existsSync(join(prefix, "bin", "node"))) {
    if (spawnSync("micromamba", ["--version"]).error) {
      fail(
        `Pi needs Node 22.19 or later, and this is ${process.version}. Install a newer Node (https://nodejs.org), ` +
          "or install micromamba and run this again: Node then comes from conda-forge.",
      );
    }
    const options = ["--yes", "--quiet", "--override-channels", "--channel", "conda-forge"];
    setUp("Node 24", "micromamba", ["create", ...options, "--prefix", prefix, "nodejs=24"]);
  }
  putOnPath(join(prefix, "bin"));
}

function providePnpm() {
  const pinned = JSON.parse(read(join(root, "package.json"))).packageManager;
  const prefix = join(tools, pinned);
  const bin = join(prefix, "node_modules", ".bin");
  if (!existsSync(join(bin, "pnpm"))) {
    setUp(pinned, "npm", ["install", "--prefix", prefix, "--no-save", "--ignore-scripts", "--loglevel=error", pinned]);
  }
  putOnPath(bin);
}

function provideDependencies() {
  const packages = existsSync(join(root, "packages")) ? readdirSync(join(root, "packages")) : [];
  const manifests = [".", "shared", ...packages.map((name) => `packages/${name}`)].map((dir) => `${dir}/package.json`);
  const fingerprint = () =>
    createHash("sha256")
      .update(["pnpm-lock.yaml", ...manifests].map((file) => read(join(root, file))).join())
      .digest("hex");
  const stamp = join(root, "node_modules", ".installed");
  if (read(stamp) !== fingerprint()) {
    setUp("the dependencies", "pnpm", ["install"]);
    writeFileSync(stamp, fingerprint());
  }
  putOnPath(join(root, "node_modules", ".bin"));
}

const [command, ...args] = process.argv.slice(2);
mkdirSync(tools, { recursive: true });
provideNode();
providePnpm();
if (command !== "pnpm") provideDependencies();

// Ctrl+C belongs to the command, which shares this terminal.
process.on("SIGINT", () => {});
const { status, error } = spawnSync(command, args, { stdio: "inherit" });
if (error) fail(`Could not run ${command}: ${error.message}`);
process.exit(status ?? 1);
