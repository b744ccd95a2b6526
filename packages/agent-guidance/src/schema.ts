import { commonKeys } from "@pi-slices/shared/context/limits-schema";
import { type Static, Type } from "typebox";

const name = Type.String({ minLength: 1 });
const filesBy = (description: string) =>
  Type.Optional(Type.Record(Type.String(), Type.Union([name, Type.Array(name)]), { description }));

export const schema = Type.Object(
  {
    providers: filesBy("The file names to look for, by Pi's name for a provider. They replace the defaults."),
    models: filesBy(
      "The file names to look for, by a glob on the model's id. The first match wins, over providers too.",
    ),
    ...commonKeys,
  },
  { title: "agent-guidance.json", additionalProperties: false },
);

export type GuidanceConfig = Static<typeof schema>;
