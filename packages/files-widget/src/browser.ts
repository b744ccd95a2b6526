// The screen: it holds the panes, and shows one at a time. All but the tree are loaded when first needed.
import { join } from "node:path";
import { matchesKey } from "@mariozechner/pi-tui";
import { showControls } from "@pi-slices/shared/screen/code";
import type { Choice } from "@pi-slices/shared/screen/list-types";
import type { Screen, View } from "@pi-slices/shared/screen/open";
import { errorMessage } from "@pi-slices/shared/text";
import type { Comment } from "./comment.ts";
import type { FilePane } from "./file-pane.ts";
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

  /** The keys typed while a pane is on its way, which are meant for that pane. */
  let earlyKeys: string[] | undefined;

  function handleInput(data: string) {
    message = undefined;
    if (earlyKeys && !matchesKey(data, "ctrl+c")) earlyKeys.push(data);
    else pane().handleInput(data);
  }

  async function switchPane(load: () => Promise<unknown>) {
    const keys = (earlyKeys = []);
    await load().catch((error) => host.say(errorMessage(error)));
    earlyKeys = undefined;
    for (const key of keys) if (!project.signal.aborted) handleInput(key);
    screen.redraw();
  }

  const listScreen = <Item>(onChoice: (choice: Choice<Item>) => void) => ({
    ...screen,
    close(choice: Choice<Item> | undefined) {
      list?.dispose?.();
      list = undefined;
      if (choice) onChoice(choice);
      screen.redraw();
    },
  });

  async function showFinder() {
    const { fileList } = await import("./lists.ts");
    list = fileList(
      listScreen(({ item }) => host.openFile(item)),
      project,
    );
  }

  async function showComments() {
    const { commentList } = await import("./lists.ts");
    list = commentList(
      listScreen(({ action, item }) => (action === "send" ? send() : goToComment(item))),
      review,
    );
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
    openFile(path: string, at?: Spot) {
      visits.lastFile = join(project.root, path);
      tree.reveal(path);
      void switchPane(async () => (file = await (await import("./file-pane.ts")).FilePane.open(host, path, at)));
    },
    showTree: () => void (file = undefined),
    showFinder: () => void switchPane(showFinder),
    commonKeys: {
      s: send,
      l: () => void switchPane(showComments),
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
    handleInput,
    handleWheel: (lines) => pane().handleWheel?.(lines),
    invalidate: () => [file, list].forEach((view) => view?.invalidate?.()),
    dispose() {
      visits.onFilesTouched = undefined;
      list?.dispose?.();
      project.dispose();
    },
  };
}
