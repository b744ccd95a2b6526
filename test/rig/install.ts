// What tests of installing and releasing share: a copy of this repository, and a sandbox in which npm works.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createSandbox, REPOSITORY, type Sandbox, type SandboxOptions } from "./sandbox.ts";

const output = (command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd: REPOSITORY, stdio: "pipe", encoding: "utf8" }).trim();

export const USUAL_REGISTRY = output("npm", "config", "get", "registry");

const NETWORK_SETTINGS = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|(HTTPS?|NO)_PROXY)$/i;

const COMMAND_LISTER = `import { writeFileSync } from "node:fs";
export default (pi) =>
  pi.on("agent_start", () => {
    const installed = pi.getCommands().filter(({ sourceInfo }) => sourceInfo.origin === "package");
    writeFileSync("../commands", JSON.stringify(installed.map(({ name }) => name).sort()));
  });`;

export async function createInstallSandbox(options: SandboxOptions = {}) {
  const box = await createSandbox(options);
  Object.assign(
    box.env,
    Object.fromEntries(Object.entries(process.env).filter(([key]) => NETWORK_SETTINGS.test(key))),
    {
      npm_config_cache: join(tmpdir(), "pi-slices-npm-cache"),
      npm_config_prefer_offline: "true",
      npm_config_audit: "false",
      npm_config_update_notifier: "false",
      // Pi 0.73.1 installs with `npm install -g`.
      npm_config_prefix: box.path("~/npm-global"),
    },
  );
  box.write({ "~/.npmrc": `registry=${USUAL_REGISTRY}\n`, "~/list-commands.ts": COMMAND_LISTER });

  return Object.assign(box, {
    /** Runs one of Pi's package commands, which has to succeed. */
    async manage(...args: string[]) {
      const { code, stdout, stderr } = await box.run(args, { env: { PI_OFFLINE: "" } });
      if (code !== 0) throw new Error(`pi ${args.join(" ")} failed:\n${stdout}${stderr}`);
    },
    /** Sends a prompt, and gives the commands that installed packages had added by then. */
    async commands(): Promise<string[]> {
      const { code, stderr } = await box.run(["-e", box.path("~/list-commands.ts"), "-p", "Hello"]);
      if (code !== 0 || stderr) throw new Error(`Pi did not start cleanly:\n${stderr}`);
      return JSON.parse(box.read("~/commands"));
    },
  });
}

/** Makes a repository of one commit from the files of this one, as they are now. */
export function copyRepository(box: Sandbox, name: string): string {
  const copy = box.path(name);
  for (const file of output("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")) {
    if (file && existsSync(join(REPOSITORY, file))) cpSync(join(REPOSITORY, file), join(copy, file));
  }
  box.git("-C", copy, "init");
  box.git("-C", copy, "add", "--all");
  box.git("-C", copy, "commit", "--message", "Start");
  return copy;
}
