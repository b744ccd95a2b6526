// The screen: it holds the panes, and shows one at a time.
import { join } from "node:path";
import { showControls } from "@pi-slices/shared/screen/code";
import type { Choice, ListOptions } from "@pi-slices/shared/screen/list-types";
import { ListView } from "@pi-slices/shared/screen/list-view";
import type { Screen, View } from "@pi-slices/shared/screen/open";
import type { Comment } from "./comment.ts";
import { FilePane } from "./file-pane.ts";
import { commentList, fileList } from "./lists.ts";
import type { Host, Spot } from "./pane.ts";
import type { Project } from "./project.ts";
import type { Review } from "./review.ts";
import { pathWithin, type Target } from "./target.ts";
import { TreePane } from "./tree-pane.ts";

/** What lasts from one `/files` to the next. */
export interface Visits {
  /** The tree opens at this file. */
  lastFile?: string;
  /** Set while the browser is open. */
  onFilesTouched?: () => void;
}

export function createBrowser(
  screen: Screen<void>,
  project: Project,
  review: Review,
  target: Target,
  visits: Visits,
): View {
  let file: FilePane | undefined;
  let list: View | undefined;
  let message: string | undefined;
  const pane = (): View => list ?? file ?? tree;

  function showList<Item>(options: ListOptions<Item>, onChoice: (choice: Choice<Item>) => void) {
    function close(choice: Choice<Item> | undefined) {
      list?.dispose?.();
      list = undefined;
      if (choice) onChoice(choice);
      screen.redraw();
    }
    list = new ListView({ ...screen, close }, options);
  }

  function send() {
    if (review.comments.length === 0) return host.say("No comments to send. In a file, c writes one.");
    screen.close();
    review.send();
  }

  function goToComment({ file: absolute, first, removed }: Comment) {
    const path = pathWithin(project.root, absolute);
    if (path) host.openFile(path, { number: first, oldNumber: removed ? first : undefined });
    else host.say(`${absolute} is outside this folder.`);
  }

  const refresh = () => void project.refresh().then(() => file?.reload());

  const host: Host = {
    screen,
    project,
    review,
    say: (text) => void (message = text),
    notice() {
      const text = message ?? project.problem?.split("\n")[0];
      return text ? [screen.theme.fg("warning", ` ${showControls(text)}`)] : [];
    },
    handleInput(data) {
      message = undefined;
      pane().handleInput(data);
    },
    openFile(path: string, at?: Spot) {
      visits.lastFile = join(project.root, path);
      tree.reveal(path);
      file = new FilePane(host, path, at);
    },
    showTree() {
      file?.dispose();
      file = undefined;
    },
    showFinder: () => showList(fileList(project), ({ item }) => host.openFile(item)),
    commonKeys: {
      s: send,
      l: () => showList(commentList(review), ({ action, item }) => (action === "send" ? send() : goToComment(item))),
      r: refresh,
      "ctrl+c": () => screen.close(),
    },
  };
  const tree = new TreePane(host);

  project.onChange = screen.redraw;
  visits.onFilesTouched = refresh;
  const lastFile = visits.lastFile && pathWithin(project.root, visits.lastFile);
  if (target.file) host.openFile(target.file, target.line ? { number: target.line } : undefined);
  else if (lastFile) tree.reveal(lastFile);
  if (review.hasUnreadable) host.say("Some comments were saved by a newer files-widget. Update it to see them.");

  return {
    render: (width, height) => pane().render(width, height),
    handleInput: host.handleInput,
    handleWheel: (lines) => pane().handleWheel?.(lines),
    invalidate: () => [file, list].forEach((view) => view?.invalidate?.()),
    dispose() {
      visits.onFilesTouched = undefined;
      host.showTree();
      list?.dispose?.();
      project.dispose();
    },
  };
}
