// Turns the waiting changesets into versions and changelogs, raises the whole set with them, and commits.
import { globSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bullet } from "./changelog.ts";
import { readPackage, refuseDirtyTree, ROOT, run, shortName, stop } from "./workspace.ts";

interface Plan {
  changesets: { summary: string; releases: { name: string }[] }[];
  releases: { name: string; type: string; newVersion: string }[];
}

function readPlan(): Plan {
  const folder = mkdtempSync(join(tmpdir(), "pi-slices-plan-"));
  run("changeset", ["status", "--output", join(folder, "plan.json")]);
  const plan: Plan = JSON.parse(readFileSync(join(folder, "plan.json"), "utf8"));
  rmSync(folder, { recursive: true });
  return plan;
}

/** Changesets leaves the root alone, and Pi shows a git install's changelog only when the root's version rose. */
function raiseWholeSet({ changesets }: Plan, bump: string): string {
  run("npm", ["version", bump, "--no-git-tag-version", "--no-workspaces-update"]);
  const { version } = readPackage(".");
  const lines = changesets.map(({ summary, releases }) => {
    const names = releases.map(({ name }) => shortName(name)).filter((name) => name !== "shared");
    return bullet(names.length > 0 ? `**${names.join(", ")}**: ${summary}` : summary);
  });
  const file = join(ROOT, "CHANGELOG.md");
  const entry = `## ${version}\n\n${lines.sort().join("\n")}\n\n`;
  writeFileSync(
    file,
    readFileSync(file, "utf8").replace(/^(?=## )/m, () => entry),
  );
  return version;
}

refuseDirtyTree([".", ":!.changeset"]);
const NOTHING = "No changeset asks for a release. Describe the change first, with `npm run changeset`.";
if (globSync(".changeset/*.md", { cwd: ROOT }).length === 0) stop(NOTHING);
const plan = readPlan();
const bump = ["major", "minor", "patch"].find((type) => plan.releases.some((release) => release.type === type));
if (!bump) stop(NOTHING);

run("changeset", ["version"]);
const version = raiseWholeSet(plan, bump);
run("pnpm", ["install", "--lockfile-only", "--no-frozen-lockfile"]);
const released = plan.releases.map(({ name, newVersion }) => `${name} ${newVersion}`).join("\n");
run("git", ["add", "--all"]);
run("git", ["commit", "--message", `Release pi-slices ${version}`, "--message", released]);
console.log(
  `${released}\npi-slices ${version}\n\nCommitted. To publish: \`git push\`, or \`npm run release:publish\`.`,
);
