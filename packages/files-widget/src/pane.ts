// What the tree and the viewer have in common.
import type { Theme } from "@mariozechner/pi-coding-agent";
import { decodeKittyPrintable, type KeyId, matchesKey, visibleWidth } from "@mariozechner/pi-tui";
import { showControls } from "@pi-slices/shared/screen/code";
import type { Screen } from "@pi-slices/shared/screen/open";
import { count } from "@pi-slices/shared/text";
import type { Project } from "./project.ts";
import type { Review } from "./review.ts";

/** What a pane can ask of the browser. */
export interface Host {
  screen: Screen<void>;
  project: Project;
  review: Review;
  /** Shows a message until the next key. */
  say(message: string): void;
  /** The line for that message, or for a problem, if there is one. */
  notice(): string[];
  openFile(path: string, at?: Spot): void;
  showTree(): void;
  showFinder(): void;
  /** The keys that work in both panes. */
  commonKeys: Keys;
}

/** A line, or the first (1) or last (-1) change. */
export type Spot = { number: number; oldNumber?: number } | 1 | -1;

/** Actions by key. Keys that do the same are joined with spaces. */
export type Keys = Record<string, () => void>;

export function pressKey(keys: Keys, data: string) {
  const typed = decodeKittyPrintable(data) ?? data;
  const isKey = (key: string) =>
    key === typed || matchesKey(data, (/^[A-Z]$/.test(key) ? `shift+${key.toLowerCase()}` : key) as KeyId);
  Object.entries(keys).find(([names]) => names.split(" ").some(isKey))?.[1]();
}

export function movementKeys(move: (rows: number) => void, page: number): Keys {
  return {
    "up k": () => move(-1),
    "down j": () => move(1),
    "pageUp ctrl+u": () => move(-page),
    "pageDown ctrl+d": () => move(page),
    "home g": () => move(-Infinity),
    "end G": () => move(Infinity),
  };
}

export const clamp = (index: number, length: number) => Math.max(0, Math.min(index, length - 1));

export function drawCounts(theme: Theme, counts: { added: number; removed: number } | undefined): string {
  const added = counts?.added ? [theme.fg("toolDiffAdded", `+${counts.added}`)] : [];
  const removed = counts?.removed ? [theme.fg("toolDiffRemoved", `-${counts.removed}`)] : [];
  return [...added, ...removed].join(" ");
}

/** The right of the title: a pane's own notes, then how many comments wait. */
export function drawStatus({ screen: { theme }, review }: Host, notes: (string | false | undefined)[]): string {
  const waiting = review.comments.length;
  return [...notes, waiting > 0 && theme.fg("warning", count(waiting, "comment"))].filter(Boolean).join(" · ");
}

/** A path cut from its start, since the name matters most. */
export function pathEnd(path: string, width: number): string {
  const steps = showControls(path).split("/");
  let end = steps.join("/");
  while (visibleWidth(end) > width && steps.length > 1) {
    steps.shift();
    end = `…/${steps.join("/")}`;
  }
  return end;
}

export function highlightRow(theme: Theme, row: string): string {
  return theme.bg("selectedBg", row.replaceAll("\x1b[0m", "\x1b[22;27;39m"));
}
