import { slug } from "./slug.mjs";

const cases = { "Hello World": "hello-world", "Crème brûlée": "creme-brulee", "Are we done?": "are-we-done" };

for (const [title, expected] of Object.entries(cases)) {
  if (slug(title) === expected) continue;
  console.log(`slug("${title}") is "${slug(title)}", not "${expected}"`);
  process.exitCode = 1;
}
