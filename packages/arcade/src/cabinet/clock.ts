import { TICKS_PER_SECOND } from "../engine/game.ts";

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** After a longer stall the game goes on from where it was, rather than rushing to catch up. */
const MOST_TICKS_AT_ONCE = 3;

/** Calls `onDue` with the number of ticks that are due, at a rate that does not drift. Returns a way to stop. */
export function startClock(onDue: (ticks: number) => void): () => void {
  let dueAt = performance.now() + TICK_MS;
  let timer = setTimeout(fire, TICK_MS);
  function fire() {
    const now = performance.now();
    const ticks = Math.max(1, 1 + Math.floor((now - dueAt) / TICK_MS));
    dueAt += ticks * TICK_MS;
    timer = setTimeout(fire, dueAt - now);
    onDue(Math.min(ticks, MOST_TICKS_AT_ONCE));
  }
  return () => clearTimeout(timer);
}
