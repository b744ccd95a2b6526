import { isKeyRelease, type TUI } from "@mariozechner/pi-tui";

const QUIET_MS = 500;

/** Swallows the keys that `isStray` picks, until none has come for half a second. Returns a way to stop sooner. */
export function swallowStrayKeys(tui: TUI, isStray: (data: string) => boolean): () => void {
  const timer = setTimeout(stop, QUIET_MS).unref();
  const stopListening = tui.addInputListener((data) => {
    if (isKeyRelease(data) || !isStray(data)) return undefined;
    timer.refresh();
    return { consume: true };
  });
  function stop() {
    clearTimeout(timer);
    stopListening();
  }
  return stop;
}
