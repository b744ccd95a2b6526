// Publishes and tags each version that the registry or git lacks. Run again after a failure, it does the rest.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { attempt, hasTag, type Package, readPackages, refuseDirtyTree, run, stop } from "./workspace.ts";

const unknown = process.argv.slice(2).filter((word) => word !== "--dry-run");
if (unknown.length > 0) stop(`Unknown argument ${unknown.join(" ")}. The only one is --dry-run.`);
// Typed without `--`, the flag goes to npm, which passes it on in the environment.
const dryRun = process.argv.includes("--dry-run") || process.env.npm_config_dry_run === "true";

function isPublished({ name, version }: Package): boolean {
  const { ok, stdout, problem } = attempt("npm", ["view", `${name}@${version}`, "version", "--prefer-online"]);
  if (!ok && !problem.includes("E404")) stop(`Could not ask the registry about ${name}.\n${problem}`);
  return ok && stdout.trim() !== "";
}

/** A copy of the committed files, so that nothing that git ignores is published. */
function exportCommit(): string {
  const copy = mkdtempSync(join(tmpdir(), "pi-slices-release-"));
  process.once("exit", () => rmSync(copy, { recursive: true }));
  run("git", ["checkout-index", "--all", `--prefix=${copy}/`]);
  return copy;
}

function publish({ folder, name }: Package, copy: string): void {
  const cwd = join(copy, folder);
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  // npm accepts provenance only from the repository that the manifest names.
  if (server && repository) {
    const fields = ["type=git", `url=git+${server}/${repository}.git`, `directory=${folder}`];
    run("npm", ["pkg", "set", ...fields.map((field) => `repository.${field}`)], { cwd });
  }
  // npm keeps the terminal, to ask for a one-time password.
  const { ok } = attempt("npm", ["publish", "--access", "public", "--loglevel", "warn"], { cwd, stdio: "inherit" });
  if (!ok) stop(`Could not publish ${name}, as shown above. Mend the cause and run this again to finish the release.`);
}

refuseDirtyTree();
const unfinished = readPackages()
  .map((found) => ({ ...found, published: isPublished(found), tagged: hasTag(found.tag) }))
  .filter(({ published, tagged }) => !published || !tagged);
if (unfinished.length === 0) console.log("Every version is published and tagged.");

const copy = exportCommit();
for (const next of unfinished) {
  const { name, version, tag, published, tagged } = next;
  if (!published) {
    console.log(`${dryRun ? "Would publish" : "Publishing"} ${name} ${version}`);
    if (!dryRun) publish(next, copy);
  }
  if (!tagged) {
    console.log(`${dryRun ? "Would tag" : "Tagging"} ${tag}`);
    if (!dryRun) run("git", ["tag", "--annotate", tag, "--message", `${name} ${version}`]);
  }
}
