// Writes the README's pictures. A test fails when they no longer match the games.
import { join } from "node:path";
import { writeAtomically } from "@pi-slices/shared/atomic-write";
import { pictures } from "./scenes.ts";

for await (const { name, svg } of pictures()) {
  writeAtomically(join(import.meta.dirname, `../pictures/${name}.svg`), svg);
}
