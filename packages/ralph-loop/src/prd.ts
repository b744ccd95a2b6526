// `prd.json`, a task as a list of user stories.
import { Type } from "typebox";
import { checkShape, parseJson } from "./json.ts";

const Prd = Type.Object({
  userStories: Type.Array(
    Type.Object({
      priority: Type.Optional(Type.Number()),
      passes: Type.Optional(Type.Boolean()),
      id: Type.Optional(Type.Unknown()),
      title: Type.String(),
    }),
    { minItems: 1 },
  ),
});

/** The open stories by priority: the first `storiesInFull` whole, the rest by title. */
export function readPrd(json: string, storiesInFull: number) {
  const { userStories, ...project } = checkShape(Prd, parseJson(json));
  const open = userStories
    .filter(({ passes }) => !passes)
    .sort((a, b) => (a.priority ?? Number.MAX_VALUE) - (b.priority ?? Number.MAX_VALUE));
  const next = open.slice(0, storiesInFull).map((story) => JSON.stringify(story, null, 1));
  const later = open.slice(storiesInFull).map(({ id = "", title }) => `- ${`${id} ${title}`.trim()}`);
  const paragraphs = [
    JSON.stringify(project, null, 1),
    "branchName" in project && "Work on the git branch in branchName, and create it if need be.",
    next.length > 0 ? `Do next:\n${next.join("\n")}` : "Every story is marked as passing.",
    later.length > 0 && `For later iterations:\n${later.join("\n")}`,
  ];
  return {
    text: paragraphs.filter(Boolean).join("\n\n"),
    done: userStories.length - open.length,
    total: userStories.length,
  };
}
