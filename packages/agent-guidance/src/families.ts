import type { ModelName } from "@pi-slices/shared/context/types";

export interface Family {
  name: string;
  files: string[];
  ids: RegExp;
  providers: RegExp;
}

export const FAMILIES: Family[] = [
  {
    name: "Claude",
    files: ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"],
    ids: /claude|(?:^|\/)(?:opus|sonnet|haiku)(?![a-z])/i,
    providers: /^anthropic$/i,
  },
  {
    name: "OpenAI",
    files: ["CODEX.md"],
    ids: /(?<![a-z])(?:gpt|chatgpt|codex)(?![a-z])|(?:^|[/.])o\d(?![a-z\d])/i,
    providers: /^(?:openai|openai-codex|github-copilot)$/i,
  },
  { name: "Gemini", files: ["GEMINI.md"], ids: /gemini/i, providers: /^google/i },
];

/** The id decides, since one provider may serve several families. */
export function familyOf({ id, provider }: ModelName): Family | undefined {
  return FAMILIES.find(({ ids }) => ids.test(id)) ?? FAMILIES.find(({ providers }) => providers.test(provider));
}
