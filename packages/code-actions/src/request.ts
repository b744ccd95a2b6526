const WORDS = {
  scope: ["last", "all"],
  kind: ["blocks", "inline"],
  action: ["copy", "insert", "run"],
} as const;

export type Scope = (typeof WORDS.scope)[number];
export type Kind = (typeof WORDS.kind)[number];
export type Action = (typeof WORDS.action)[number];

export interface Request {
  scope?: Scope;
  kind?: Kind;
  action?: Action;
  number?: number;
}

const USAGE = "Usage: /code [last|all] [blocks|inline] [copy|insert|run] [N]";

/** Reads what follows `/code`, in any order and letter case. */
export function parseRequest(args: string): Request {
  const request: Record<string, string | number> = {};
  for (const typed of args.match(/\S+/g) ?? []) {
    const word = typed.toLowerCase().replace(/^block$/, "blocks");
    const isNumber = /^\d+$/.test(word);
    const field = isNumber ? "number" : Object.entries(WORDS).find(([, words]) => words.some((w) => w === word))?.[0];
    if (!field) throw new Error(`/code does not know "${typed}". ${USAGE}`);
    const value = isNumber ? Number(word) : word;
    if ((request[field] ?? value) !== value)
      throw new Error(`Give "${request[field]}" or "${typed}", not both. ${USAGE}`);
    request[field] = value;
  }
  return request;
}
