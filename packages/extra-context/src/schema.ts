import { commonKeys } from "@pi-slices/shared/context/limits-schema";
import { type Static, Type } from "typebox";

const text = Type.String({ minLength: 1 });

const entry = Type.Object(
  {
    path: Type.String({ minLength: 1, description: "A file or a glob." }),
    mode: Type.Optional(
      Type.Enum(["project", "ancestor", "global", "absolute"], {
        default: "project",
        description:
          "Where the path starts: the working directory, every folder down to it, the agent folder, or / or ~.",
      }),
    ),
    optional: Type.Optional(Type.Boolean({ default: true, description: "If false, warn when nothing matches." })),
    models: Type.Optional(
      Type.Union([text, Type.Array(text)], { description: "Globs on the model's id. Other models go without." }),
    ),
  },
  { additionalProperties: false },
);

export const schema = Type.Object(
  {
    files: Type.Optional(Type.Array(Type.Union([text, entry]), { description: "Files to add to the context." })),
    rules: Type.Optional(
      Type.Boolean({ default: true, description: "Use Claude Code, Cursor and Copilot rules, and nested AGENTS.md." }),
    ),
    ...commonKeys,
  },
  { title: "pi-extra-context.json", additionalProperties: false },
);

export type FileEntry = Static<typeof entry>;
export type ExtraConfig = Static<typeof schema>;
