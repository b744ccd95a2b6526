// Decides which candidates enter the context: confined to the project, within the limits, and each text once.
import { basename, isAbsolute } from "node:path";
import { isShadowed, realPathOf, shortPath } from "./paths.ts";
import { digestOf, NOT_A_FILE, NOT_TEXT, textFileOf } from "./text-files.ts";
import type { Candidate, Entry, Ledger, Limits, Scope } from "./types.ts";

export const DEFAULT_LIMITS: Limits = { maxBytesPerFile: 50_000, maxTotalBytes: 200_000 };
const MAX_HOPS = 4;

/** For the files that stand outside the limits. */
export const ceilingFault = (bytes: number) => (bytes > 1_000_000 ? "over 1,000,000 bytes; shorten it" : undefined);

/** The reason why a file of this size does not fit, if it does not. */
export function sizeFault(bytes: number, limits: Limits, usedBytes: number): string | undefined {
  const { maxBytesPerFile, maxTotalBytes } = limits;
  if (bytes <= maxBytesPerFile && usedBytes + bytes <= maxTotalBytes) return undefined;
  const [key, verb] =
    bytes > maxBytesPerFile
      ? (["maxBytesPerFile", "is"] as const)
      : (["maxTotalBytes", "would take the total"] as const);
  const [size, limit] = [bytes, limits[key]].map((amount) => amount.toLocaleString("en-US"));
  return `${size} bytes ${verb} over ${key} (${limit}); shorten it or raise the limit`;
}

/** The entry for a file that is left out for a reason that the user should hear of. */
export function leaveOut(scope: Scope, { path, why }: { path: string; why: string }, skipped: string): Entry {
  scope.warn(`Left out ${shortPath(scope.project, path)} (${why}): ${skipped}.`);
  return { path, why, skipped };
}

// Claude Code keeps HTML comments from the model, and authors count on it, whichever way the file gets here.
const hidesComments = (candidate: Candidate) =>
  candidate.hidesComments || /^CLAUDE.*\.md$/i.test(basename(candidate.path));

interface Judged {
  entry: Entry;
  /** The text to search for references. */
  text?: string;
}

async function judge(scope: Scope, limits: Limits, ledger: Ledger, candidate: Candidate): Promise<Judged> {
  const { path, why, given, globbed, unlimited } = candidate;
  const fail = (fault: string) => ({
    entry:
      globbed && (fault === NOT_TEXT || fault === NOT_A_FILE)
        ? { path, why, skipped: fault }
        : leaveOut(scope, candidate, fault),
  });
  const repeat = (first: Entry): Entry => {
    const skipped =
      first.path === path ? `already there (${first.why})` : `same as ${shortPath(scope.project, first.path)}`;
    return { path, why, skipped, duplicateOf: first };
  };

  if (candidate.namedByUser && isShadowed(scope.project, path)) {
    return { entry: { path, why, skipped: "this worktree has its own version" } };
  }
  const real = isAbsolute(path) ? realPathOf(path) : undefined;
  if (!real && given === undefined) return fail("not found, or a broken link");
  const sameFile = real && ledger.known.get(real);
  if (sameFile) return { entry: repeat(sameFile) };
  const refusal = real && (await scope.refusal(candidate, real));
  if (refusal) return fail(refusal);

  const overLimit = (bytes: number) => sizeFault(bytes, limits, ledger.bytes);
  const file =
    given === undefined
      ? scope.read(real ?? path, unlimited ? ceilingFault : overLimit)
      : (!unlimited && overLimit(Buffer.byteLength(given))) || textFileOf(given);
  if (typeof file === "string") return fail(file);

  const body = candidate.body ?? file.text;
  const hasComments = hidesComments(candidate) && body.includes("<!--");
  const text = hasComments ? (await import("./markdown.ts")).withoutComments(body) : body;
  if (text.trim() === "") return { entry: { path, why, skipped: "empty" } };
  const parts = [...new Set([body, text])].filter((part) => part !== file.text);
  const digests = [file.digest, ...parts.map(digestOf)];
  const sameText = digests.map((digest) => ledger.known.get(digest)).find(Boolean);
  const entry = sameText ? repeat(sameText) : { path, why, text, digests };
  for (const key of real ? [real, ...digests] : digests) ledger.known.set(key, sameText ?? entry);
  if (!sameText && !unlimited) ledger.bytes += file.bytes;
  // A copy in another folder is not sent, but its references lead to other files.
  return { entry, text };
}

interface Step {
  candidate: Candidate;
  origin: Candidate;
  hops: number;
  entry?: Entry;
  next: Step[];
}

const inOrder = ({ entry, next }: Step): Entry[] => (entry ? [entry, ...next.flatMap(inOrder)] : []);

// An `@` that does not follow a letter or digit. Without one, the parser is not even loaded.
const MAY_HAVE_REFERENCE = /(?<![a-z\d])@\S/i;

/** An entry for each candidate, followed by those for the files that it refers to. */
export async function collect(scope: Scope, limits: Limits, ledger: Ledger, candidates: Candidate[]) {
  const first = candidates.map((candidate): Step => ({ candidate, origin: candidate, hops: 0, next: [] }));
  let references: typeof import("./references.ts") | undefined;
  // Breadth first, so that a file's hops are counted along the shortest way to it.
  const queue = [...first];
  for (const step of queue) {
    const { candidate, origin, hops } = step;
    const isTooFar = hops > MAX_HOPS && !ledger.known.has(realPathOf(candidate.path) ?? "");
    const { entry, text }: Judged = isTooFar
      ? { entry: leaveOut(scope, candidate, `more than ${MAX_HOPS} references away; name it in a nearer file`) }
      : await judge(scope, limits, ledger, candidate);
    step.entry = Object.assign(entry, { origin });
    if (!text || candidate.noReferences || !MAY_HAVE_REFERENCE.test(text)) continue;
    references ??= await import("./references.ts");
    const from = { ...candidate, hidesComments: hidesComments(candidate) };
    for (const referred of references.referredFiles(scope.project, from, text, !entry.skipped)) {
      const next = { candidate: referred, origin, hops: hops + 1, next: [] };
      step.next.push(next);
      queue.push(next);
    }
  }
  return first.flatMap(inOrder);
}
