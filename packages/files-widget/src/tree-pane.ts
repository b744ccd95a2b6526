import { basename } from "node:path";
import type { ThemeColor } from "@mariozechner/pi-coding-agent";
import { showControls } from "@pi-slices/shared/screen/code";
import { drawFrame, fill, type KeyHelp, scrollTo, spread } from "@pi-slices/shared/screen/frame";
import type { View } from "@pi-slices/shared/screen/open";
import { changedFileFrom } from "./changes.ts";
import type { Change } from "./git.ts";
import { clamp, drawCounts, drawStatus, highlightRow, type Host, movementKeys, pressKey } from "./pane.ts";
import { type Entry, flatten, foldersAbove, parentOf } from "./tree.ts";

const COLOURS: Record<Change["status"], ThemeColor> = {
  M: "warning",
  R: "warning",
  A: "success",
  "?": "success",
  D: "error",
  U: "error",
};

export class TreePane implements View {
  private readonly host: Host;
  private changedOnly = false;
  private showsIgnored = false;
  /** The whole tree starts closed and the changed-only one open. These are the folders that differ. */
  private readonly opened = new Set<string>();
  private readonly closed = new Set<string>();
  private cache: { version: number; rows: Entry[] } | undefined;
  /** The cursor follows this path while rows come and go. */
  private wanted: string | undefined;
  private cursor = 0;
  private top = 0;
  private page = 1;

  constructor(host: Host) {
    this.host = host;
  }

  private isOpen = (folder: string) => (this.changedOnly ? !this.closed.has(folder) : this.opened.has(folder));

  private setOpen(folder: string, open: boolean) {
    if (this.changedOnly) this.closed[open ? "delete" : "add"](folder);
    else this.opened[open ? "add" : "delete"](folder);
    this.cache = undefined;
  }

  private rows(): Entry[] {
    const { project } = this.host;
    const { changes, version } = project;
    if (this.cache?.version === version) return this.cache.rows;
    const isShown = ({ path }: Entry) => this.showsIgnored || !changes?.ignored.has(path);
    const entriesIn = (folder: string) =>
      this.changedOnly ? (changes?.folders.get(folder) ?? []) : project.entriesIn(folder).filter(isShown);
    const rows = flatten(entriesIn, this.isOpen);
    const found = rows.findIndex(({ path }) => path === this.wanted);
    this.cursor = found >= 0 ? found : clamp(this.cursor, rows.length);
    this.cache = { version, rows };
    return rows;
  }

  private get current(): Entry | undefined {
    return this.rows()[this.cursor];
  }

  reveal(path: string) {
    for (const folder of foldersAbove(path)) this.setOpen(folder, true);
    this.wanted = path;
    this.cache = undefined;
  }

  private move = (by: number) => {
    const { length } = this.rows();
    this.cursor = clamp(this.cursor + by, length);
    this.wanted = this.current?.path;
  };

  private enter(toggles: boolean) {
    const entry = this.current;
    if (entry?.isFolder) this.setOpen(entry.path, !(toggles && this.isOpen(entry.path)));
    else if (entry) this.host.openFile(entry.path);
  }

  private leave() {
    const entry = this.current;
    if (entry?.isFolder && this.isOpen(entry.path)) this.setOpen(entry.path, false);
    else if (entry && parentOf(entry.path)) this.reveal(parentOf(entry.path));
  }

  private goToChange(direction: 1 | -1) {
    const { changes } = this.host.project;
    // At the top of the list, before any move, the first row may itself be the first change.
    const path = changes && changedFileFrom(changes, this.wanted ? this.current : undefined, direction);
    if (path) this.reveal(path);
    else this.host.say(this.whyNoChanges());
  }

  private whyNoChanges(): string {
    const { changes, loaded } = this.host.project;
    return changes ? "No changes." : loaded ? "Not in a git repository." : "Waiting for git…";
  }

  private toggle(setting: "changedOnly" | "showsIgnored") {
    this[setting] = !this[setting];
    this.cache = undefined;
    if (this.wanted) this.reveal(this.wanted);
  }

  handleWheel = this.move;

  handleInput(data: string) {
    const { host } = this;
    const keys = {
      ...host.commonKeys,
      ...movementKeys(this.move, this.page),
      "enter space": () => this.enter(true),
      right: () => this.enter(false),
      left: () => this.leave(),
      "] n": () => this.goToChange(1),
      "[ p": () => this.goToChange(-1),
      "c tab": () => this.toggle("changedOnly"),
      i: () => this.toggle("showsIgnored"),
      "/": host.showFinder,
      "escape q": () => host.screen.close(),
    };
    pressKey(keys, data);
  }

  private drawRow({ path, name, isFolder }: Entry, isCurrent: boolean, width: number): string {
    const { theme } = this.host.screen;
    const { changes } = this.host.project;
    const status = changes?.changes.get(path)?.status;
    const colour = status ? COLOURS[status] : changes?.ignored.has(path) ? "dim" : isFolder ? "accent" : "text";
    const indent = " ".repeat(Math.min(2 * (path.split("/").length - 1), width / 2));
    const arrow = isFolder ? (this.isOpen(path) ? "▾" : "▸") : " ";
    const label = theme.fg(colour, `${arrow} ${showControls(name)}${isFolder ? "/" : ""}`);
    const mark = status ? theme.fg(colour, status) : changes?.folders.has(path) ? theme.fg("warning", "•") : " ";
    const left = `${isCurrent ? theme.fg("accent", "›") : " "} ${mark} ${indent}${label}`;
    const row = spread(left, `${drawCounts(theme, changes?.counts.get(path))} `, width);
    return isCurrent ? highlightRow(theme, row) : row;
  }

  private drawBody = (width: number, height: number): string[] => {
    const notice = this.host.notice();
    const rows = this.rows();
    this.page = Math.max(1, height - notice.length);
    this.top = scrollTo(this.cursor, this.top, this.page, rows.length);
    const empty = this.changedOnly ? this.whyNoChanges() : this.host.project.loaded ? "No files." : "Reading…";
    const visible = rows.slice(this.top, this.top + this.page);
    const drawn = visible.map((entry, offset) => this.drawRow(entry, this.top + offset === this.cursor, width));
    return [...fill(rows.length > 0 ? drawn : [`  ${empty}`], this.page), ...notice];
  };

  render(width: number, height: number): string[] {
    const { project, screen } = this.host;
    const { changes, loaded, root } = project;
    const status = drawStatus(this.host, [
      changes ? showControls(changes.branch).slice(0, 24) : loaded ? "no git" : "git…",
      changes && `${changes.files.length} changed ${drawCounts(screen.theme, changes.counts.get(""))}`.trim(),
    ]);
    const help: KeyHelp[] = [
      ["↑↓←→", "move"],
      ["enter", "open"],
      ["/", "search"],
      ["c", this.changedOnly ? "all files" : "changed only"],
      ["] [", "next/prev change"],
      ["i", "ignored"],
      ["r", "refresh"],
      ["l", "list comments"],
      ["s", "send"],
      ["esc", "close"],
    ];
    const title = `${this.changedOnly ? "Changes" : "Files"} in ${basename(root) || root}`;
    return drawFrame(screen.theme, { title, status, help, body: this.drawBody }, width, height);
  }
}
