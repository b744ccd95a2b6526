// The viewer: one file as source, diff or laid-out Markdown.
import { join } from "node:path";
import { visibleWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { showControls } from "@pi-slices/shared/screen/code";
import { drawFrame, fill, type KeyHelp } from "@pi-slices/shared/screen/frame";
import type { View } from "@pi-slices/shared/screen/open";
import { plainLine } from "@pi-slices/shared/text";
import { changedFileFrom } from "./changes.ts";
import { covers, passageOf, placeOf } from "./comment.ts";
import { type Document, readDocument } from "./document.ts";
import { LineView } from "./line-view.ts";
import { indexOfLine, type Line } from "./lines.ts";
import { MarkdownView } from "./markdown-view.ts";
import { drawCounts, drawStatus, type Host, movementKeys, pathEnd, pressKey, type Spot } from "./pane.ts";
import { commentPrompt, findPrompt, type Prompt } from "./prompt.ts";
import { entryAt } from "./tree.ts";

const CHANGE_NAMES = { M: "", A: "new", "?": "new", D: "deleted", R: "renamed", U: "in conflict" };

export class FilePane implements View {
  private readonly host: Host;
  private readonly path: string;
  private readonly file: string;
  private document: Document;
  private view: LineView;
  /** Drawn in place of the lines while it is set. */
  private preview: MarkdownView | undefined;
  private prompt: Prompt | undefined;
  private sought = "";
  private isStale = false;

  static async open(host: Host, path: string, at?: Spot): Promise<FilePane> {
    await host.project.statusKnown;
    return new FilePane(host, path, await readDocument(host.project, path), at);
  }

  private constructor(host: Host, path: string, document: Document, at: Spot | undefined) {
    this.host = host;
    this.path = path;
    this.file = join(host.project.root, path);
    this.document = document;
    const { source, diff, markdown, note } = document;
    const isEdit = diff.length > 0 && !["?", "A"].includes(host.project.changes?.changes.get(path)?.status ?? "");
    const isDiff = typeof at === "object" && source.length > 0 ? isEdit && at.oldNumber !== undefined : isEdit;
    this.view = new LineView(isDiff ? diff : source, path, isDiff);
    if (typeof at === "object") this.view.jumpTo(indexOfLine(this.view.lines, at));
    else this.view.jumpToChange(at ?? 1, at === -1 ? Infinity : -1);
    if (!at && !isEdit && markdown) this.togglePreview();
    // Why a changed file shows no change.
    if (note && source.length > 0) host.say(note);
  }

  /** Reads the file again, but not under a selection or a comment that is being written. */
  async reload() {
    const isBusy = () => this.prompt !== undefined || this.view.anchor !== undefined;
    const document = isBusy() ? undefined : await readDocument(this.host.project, this.path);
    this.isStale = isBusy();
    if (!document || this.isStale) return;
    this.document = document;
    this.invalidate();
    this.host.screen.redraw();
  }

  invalidate() {
    const { view, preview, document } = this;
    this.show(document.diff.length > 0 && (view.isDiff || document.source.length === 0));
    this.view.anchor = view.anchor;
    this.preview = preview && document.markdown ? new MarkdownView(document.markdown, preview.top) : undefined;
  }

  /** Keeps the cursor on its line of the file, and on its row of the screen. */
  private show(isDiff: boolean) {
    const { lines, cursor, top } = this.view;
    const line = lines[cursor];
    const view = new LineView(isDiff ? this.document.diff : this.document.source, this.path, isDiff);
    const same = view.lines[cursor];
    const stays = !line || (same?.number === line.number && same.sign === line.sign && same.text === line.text);
    view.cursor = stays ? cursor : indexOfLine(view.lines, line);
    view.top = Math.max(0, view.cursor - (cursor - top));
    this.view = view;
    this.preview = undefined;
  }

  private toggleDiff() {
    const { source, diff, note } = this.document;
    if ((this.view.isDiff ? source : diff).length > 0) this.show(!this.view.isDiff);
    else this.host.say(note ?? "This file has no changes.");
  }

  private togglePreview() {
    const { markdown, source } = this.document;
    if (this.preview) {
      // Laid-out text has no line numbers, so this is about the same place.
      this.view.jumpTo(Math.round(source.length * this.preview.progress));
      this.preview = undefined;
    } else if (markdown) {
      this.show(false);
      this.preview = new MarkdownView(markdown);
    } else this.host.say("This is not Markdown, or is too long or too dense to lay out.");
  }

  /** An action on lines first brings them on screen. */
  private onLines = (action: () => void) => () => {
    if (!this.preview) return action();
    this.togglePreview();
    this.host.say("This is the source. Choose lines here.");
  };

  private goToChange(direction: 1 | -1) {
    const { changes } = this.host.project;
    if (!this.preview && this.view.jumpToChange(direction)) return;
    const next = changes && changedFileFrom(changes, entryAt(this.path, false), direction);
    if (next) this.host.openFile(next, direction);
    else this.host.say("No changes.");
  }

  private commentsHere() {
    return this.host.review.comments.filter(({ file }) => file === this.file);
  }

  private commentAtCursor() {
    const line = this.view.lines[this.view.cursor];
    return line && this.view.anchor === undefined
      ? this.commentsHere().findLast((comment) => covers(comment, line))
      : undefined;
  }

  private comment() {
    const { screen, review } = this.host;
    const existing = this.commentAtCursor();
    const subject = existing ?? passageOf(this.file, this.view.chosen, this.view.isDiff);
    if (!subject) return this.host.say("There is no line here to comment on.");
    this.prompt = commentPrompt(screen, placeOf(subject, review.cwd), existing?.text ?? "", (text) => {
      review.write(subject, text);
      this.prompt = this.view.anchor = undefined;
    });
  }

  private find(text: string, direction: 1 | -1) {
    this.prompt = undefined;
    if (/^:\d+$/.test(text)) {
      if (this.view.isDiff && this.document.source.length > 0) this.show(false);
      return this.view.jumpTo(indexOfLine(this.view.lines, { number: Number(text.slice(1)) }));
    }
    this.sought = text;
    if (text && !this.view.find(text, direction)) this.host.say(`Not found: ${text}`);
  }

  private move = (by: number) => (this.preview ?? this.view).move(by);

  private extend(by: number) {
    this.view.anchor ??= this.view.cursor;
    this.view.move(by);
  }

  handleWheel(lines: number) {
    if (!this.prompt) this.move(lines);
  }

  handleInput(data: string) {
    const { host, view, onLines } = this;
    const { page } = this.preview ?? view;
    const keys = {
      ...host.commonKeys,
      ...movementKeys(this.move, page),
      space: () => this.move(page),
      v: onLines(() => (view.anchor = view.anchor === undefined ? view.cursor : undefined)),
      "shift+up": onLines(() => this.extend(-1)),
      "shift+down": onLines(() => this.extend(1)),
      "c enter": onLines(() => this.comment()),
      d: () => this.toggleDiff(),
      m: () => this.togglePreview(),
      "]": () => this.goToChange(1),
      "[": () => this.goToChange(-1),
      "/": () => {
        if (this.preview) this.togglePreview();
        this.prompt = findPrompt((text) => this.find(text, 1));
      },
      n: () => (this.sought ? this.find(this.sought, 1) : this.goToChange(1)),
      "N p": () => (this.sought ? this.find(this.sought, -1) : this.goToChange(-1)),
      escape: () => (view.anchor === undefined ? host.showTree() : (view.anchor = undefined)),
      "q left": host.showTree,
    };
    if (!this.prompt) pressKey(keys, data);
    else if (host.screen.keybindings.matches(data, "tui.select.cancel")) this.prompt = undefined;
    else this.prompt.field.handleInput?.(data);
    if (this.isStale) void this.reload();
  }

  private drawFoot(width: number): string[] {
    const { theme } = this.host.screen;
    const { prompt } = this;
    if (prompt) {
      const field = prompt.field.render(width);
      // The frame draws a rule here already.
      const endsInRule = /^─+$/.test(plainLine(field.at(-1) ?? ""));
      return [` ${theme.fg("accent", showControls(prompt.label))}`, ...(endsInRule ? field.slice(0, -1) : field)];
    }
    const text = this.preview ? undefined : this.commentAtCursor()?.text;
    return [...(text ? [theme.fg("warning", ` ● ${plainLine(text)}`)] : []), ...this.host.notice()];
  }

  private drawText(width: number, height: number): string[] {
    const { theme } = this.host.screen;
    const { preview, view } = this;
    if (preview) return preview.draw(width, height);
    if (view.lines.length === 0) {
      return wrapTextWithAnsi(showControls(this.document.note ?? ""), Math.max(2, width - 2)).map((row) => ` ${row}`);
    }
    const comments = this.commentsHere();
    return view.draw(theme, width, height, (line: Line) => comments.some((comment) => covers(comment, line)));
  }

  private help(): KeyHelp[] {
    const { view, preview, document } = this;
    const help: (KeyHelp | false)[] = [
      ["↑↓", "move"],
      ["v", "select"],
      ["c", this.commentAtCursor() ? "edit comment" : "comment"],
      ["s", "send"],
      ["l", "list comments"],
      ["] [", "next/prev change"],
      document.diff.length > 0 && ["d", view.isDiff ? "file" : "diff"],
      document.markdown !== undefined && ["m", preview ? "source" : "markdown"],
      ["/", "find"],
      ["esc", view.anchor === undefined ? "back" : "unselect"],
    ];
    return help.filter((hint) => hint !== false);
  }

  render(width: number, height: number): string[] {
    const { screen, project } = this.host;
    const { view, preview, document } = this;
    const body = (_: number, room: number) => {
      const foot = this.drawFoot(width).slice(-room);
      const rest = room - foot.length;
      return [...fill(this.drawText(width, Math.max(1, rest)), rest), ...foot];
    };
    const line = view.lines[view.cursor];
    const change = project.changes?.changes.get(this.path);
    const status = drawStatus(this.host, [
      change && CHANGE_NAMES[change.status],
      preview ? "markdown" : view.isDiff ? "diff" : line && `${line.number}/${document.source.at(-1)?.number}`,
      drawCounts(screen.theme, project.changes?.counts.get(this.path)),
    ]);
    const frame = {
      title: pathEnd(this.path, width - visibleWidth(status) - 6),
      status,
      help: this.prompt?.help ?? this.help(),
      body,
    };
    return drawFrame(screen.theme, frame, width, height);
  }
}
