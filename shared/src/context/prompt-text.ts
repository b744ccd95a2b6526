// Puts context files into a prompt that is only text: on Pi 0.73.1, or after another extension has replaced it.
import { isLegacyPi } from "../host.ts";
import type { ContextFile } from "./types.ts";

const render = ({ path, content }: ContextFile) =>
  isLegacyPi
    ? `## ${path}\n\n${content}`
    : `<project_instructions path="${path}">\n${content}\n</project_instructions>`;

const renderAll = (files: ContextFile[]) => files.map(render).join("\n\n");

export function replaceContextFiles(prompt: string, before: ContextFile[], after: ContextFile[]): string {
  const old = renderAll(before);
  if (old && prompt.includes(old)) return prompt.replace(old, () => renderAll(after));
  const added = after.filter(
    ({ content }) => !before.some((file) => file.content === content && prompt.includes(content)),
  );
  return added.length > 0 ? `${prompt}\n\n# Project Context\n\n${renderAll(added)}` : prompt;
}
