// The entries that more than one session holds, as a fork and its parent do.
import { type CachedSession, RECORD_LAYOUT } from "./cache.ts";

// Pi's loader turns each use of an import into a call, too slow for the loops over records.
const { length: RECORD_LENGTH, field: FIELD } = RECORD_LAYOUT;
const SLOT_MASK = 2 ** 21 - 1;

/** The sessions that may share entries: forks, copies of a file, and whatever was in use at the times they hold. */
function relatedSessions(sessions: CachedSession[]): Set<CachedSession> {
  const overlapping: CachedSession[][] = [];
  let lastAt = -Infinity;
  for (const session of sessions.toSorted((a, b) => a.firstAt - b.firstAt)) {
    if (session.firstAt > lastAt) overlapping.push([]);
    overlapping.at(-1)?.push(session);
    lastAt = Math.max(lastAt, session.lastAt);
  }
  const holdsCopies = (group: CachedSession[]) =>
    group.length > 1 && (group.some(({ forked }) => forked) || new Set(group.map(({ id }) => id)).size < group.length);
  return new Set(overlapping.filter(holdsCopies).flat());
}

/** How many keys end in each run of bits. A key alone in its slot has no copy, and a Set of all keys would be slow. */
function countBySlot(sessions: Iterable<CachedSession>): Uint8ClampedArray {
  const counts = new Uint8ClampedArray(SLOT_MASK + 1);
  for (const { records } of sessions) {
    for (let at = FIELD.key; at < records.length; at += RECORD_LENGTH) counts[records[at]! & SLOT_MASK]!++;
  }
  return counts;
}

/** For each session that has any, where the records start that an earlier session holds too. */
export function findCopies(oldestFirst: CachedSession[]): Map<CachedSession, Set<number>> {
  const related = relatedSessions(oldestFirst);
  const counts = countBySlot(related);
  const owners = new Map<number, CachedSession>();
  const copies = new Map<CachedSession, Set<number>>();
  for (const session of oldestFirst.filter((each) => related.has(each))) {
    const { records } = session;
    for (let at = 0; at < records.length; at += RECORD_LENGTH) {
      const key = records[at + FIELD.key]!;
      if (counts[key & SLOT_MASK] === 1) continue;
      const owner = owners.get(key);
      if (!owner) owners.set(key, session);
      else if (owner !== session) copies.set(session, (copies.get(session) ?? new Set<number>()).add(at));
    }
  }
  return copies;
}
