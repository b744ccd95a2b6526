// Keys and tokens that are known by their own shape. On whole texts Secretlint takes several times as long as parsing
// the log does, so it is given only the distinct long words.
import { lintSource } from "@secretlint/core";
import { creator as recommendedRules } from "@secretlint/secretlint-rule-preset-recommend";

/** Keys that Secretlint does not know, or knows only at one exact length. */
const OWN_KEYS =
  /^(?:sk-(?:ant|proj|or|svcacct|admin)-|sk-[A-Za-z0-9]{20,}$|[sr]k_(?:live|test)_|whsec_|sb_secret_|do[opr]_v1_|AGE-SECRET-KEY-|gh[pousr]_|github_pat_|xox[a-z]-|A[KS]IA[A-Z0-9]{16}$|AIza[\w-]{35}$|GOCSPX-|ya29\.|xai-[A-Za-z0-9]{40}|pypi-AgE|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8})/;
const SHORTEST_KEY = 20;
const LONGEST_KEY = 8192;
const IN_WORD = Uint8Array.from({ length: 128 }, (_, code) => Number(/[\w.-]/.test(String.fromCharCode(code))));

/** Calls back with each word that is long enough to be a key. It looks at about one character in five. */
export function forEachLongWord(text: string, visit: (word: string, start: number) => void): void {
  const inWord = (index: number) => text.charCodeAt(index) < 128 && IN_WORD[text.charCodeAt(index)] === 1;
  for (let start = 0; start + SHORTEST_KEY <= text.length;) {
    let end = start + SHORTEST_KEY - 1;
    while (end >= start && inWord(end)) end--;
    if (end < start) {
      for (end = start + SHORTEST_KEY; end < text.length && inWord(end);) end++;
      // In JSON within a text, the letter of an escaped newline runs into the word after it.
      const first = text[start - 1] === "\\" ? start + 1 : start;
      let last = end;
      while (text[last - 1] === "." && last > first) last--;
      if (last - first <= LONGEST_KEY) visit(text.slice(first, last), first);
    }
    start = end + 1;
  }
}

/** Leaves out hashes, UUIDs, and names with no stretch that looks random. */
export const mayBeKey = (word: string): boolean =>
  !/^[\da-f-]+$/.test(word) && /[A-Za-z\d]{16}|\d[A-Z]|[A-Z]\d/.test(word);

/** The words that are API keys or tokens by their own shape. */
export async function keysAmong(words: string[]): Promise<string[]> {
  const keys = words.filter((word) => OWN_KEYS.test(word));
  // In batches, as Secretlint's time grows with the square of its findings.
  const others = words.filter((word) => !OWN_KEYS.test(word));
  for (let from = 0; from < others.length; from += 2000) {
    const batch = others.slice(from, from + 2000);
    const { messages } = await lintSource({
      source: { filePath: "words", content: batch.join("\n"), contentType: "text" },
      options: { config: { rules: [{ id: "recommended", rule: recommendedRules }] }, noPhysicFilePath: true },
    });
    keys.push(...messages.flatMap(({ loc }) => batch[loc.start.line - 1] ?? []));
  }
  return keys;
}
