import type { ModelName } from "./types.ts";

/** `*` is any run of characters and `?` is one. All else stands for itself, in any letter case. */
export function matchesWildcard(pattern: string, name: string): boolean {
  const [first, ...rest] = pattern
    .trim()
    .split("*")
    .map((part) => part.replace(/[.+^${}()|[\]\\]/g, "\\$&").replaceAll("?", "."));
  const last = rest.pop();
  // Each middle part takes its earliest place for good, so that no pattern can backtrack for long.
  const middle = rest.map((part, index) => `(?=(.*?${part}))(?:\\${index + 1})`).join("");
  return rest.length < 100 && new RegExp(`^${first}${middle}${last === undefined ? "" : `.*${last}`}$`, "i").test(name);
}

/** Tries the id, `provider/id`, and the id without a router's prefix such as `anthropic/` or `us.anthropic.`. */
export function matchesModel(pattern: string, { id, provider }: ModelName): boolean {
  const bare = id.replace(/^.*\//, "").replace(/^(?:[a-z-]+\.)+(?=[a-z])/i, "");
  return [id, `${provider}/${id}`, bare].some((name) => matchesWildcard(pattern, name));
}
