// Makes a GitHub release, from the changelog, for each current tag that has none.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, hasTag, readPackages, ROOT, run, stop } from "./workspace.ts";

for (const { folder, name, version, tag } of readPackages()) {
  if (!hasTag(tag) || attempt("gh", ["release", "view", tag]).ok) continue;
  const changelog = join(folder, "CHANGELOG.md");
  const sections = readFileSync(join(ROOT, changelog), "utf8").split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${version}\n`)) ?? stop(`${changelog} lacks ## ${version}.`);
  const options = ["--verify-tag", "--title", `${name} ${version}`, `--latest=${folder === "."}`, "--notes-file", "-"];
  run("gh", ["release", "create", tag, ...options], { input: section.slice(version.length).trim() });
  console.log(`Announced ${tag}`);
}
