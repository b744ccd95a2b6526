import { Type } from "typebox";

const bytes = (description: string, fallback: number) =>
  Type.Optional(Type.Integer({ minimum: 0, default: fallback, description }));

/** The keys that both packages' config files have. */
export const commonKeys = {
  $schema: Type.Optional(Type.String()),
  maxBytesPerFile: bytes("A file with more UTF-8 bytes is skipped whole.", 50_000),
  maxTotalBytes: bytes("A file that would take the total past this many UTF-8 bytes is skipped whole.", 200_000),
};
