// The browser's two searchable lists: files, and comments.
import { visibleWidth, wrapTextWithAnsi } from "@mariozechner/pi-tui";
import { showControls } from "@pi-slices/shared/screen/code";
import { spread } from "@pi-slices/shared/screen/frame";
import type { Choice, List } from "@pi-slices/shared/screen/list-types";
import { ListView } from "@pi-slices/shared/screen/list-view";
import type { Screen, View } from "@pi-slices/shared/screen/open";
import { plainLine } from "@pi-slices/shared/text";
import { type Comment, placeOf } from "./comment.ts";
import { drawCounts, pathEnd } from "./pane.ts";
import type { Project } from "./project.ts";
import type { Review } from "./review.ts";

export function fileList(screen: Screen<Choice<string> | undefined>, project: Project): View {
  return new ListView(screen, {
    title: "Find a file",
    items: [],
    empty: "Reading…",
    confirm: "open",
    fuzzy: true,
    searchText: (path) => path,
    row(path, width, theme) {
      const counts = drawCounts(theme, project.changes?.counts.get(path));
      const name = pathEnd(path, width - visibleWidth(counts) - 1).replace(/^.*\//, (folder) =>
        theme.fg("muted", folder),
      );
      return spread(name, counts, width);
    },
    async onOpen(list) {
      const { paths, note } = await project.allFiles(list.signal);
      list.update({ items: paths, status: note, empty: "No files." });
    },
  });
}

export function commentList(screen: Screen<Choice<Comment> | undefined>, review: Review): View {
  const thenUpdate = (edit: (list: List<Comment>) => void) => (list: List<Comment>) => {
    edit(list);
    list.update({ items: review.comments });
  };
  return new ListView(screen, {
    title: "Comments to send",
    items: review.comments,
    empty: "No comments. In a file, c writes one.",
    confirm: "go to",
    searchText: (comment) => `${placeOf(comment, review.cwd)} ${comment.text}`,
    row: (comment, _, theme) =>
      `${theme.fg("accent", showControls(placeOf(comment, review.cwd)))} ${plainLine(comment.text)}`,
    preview: ({ quote, text }, width, _, theme) =>
      [
        ...text.split("\n").map(showControls),
        "",
        ...quote.split("\n").map((line) => theme.fg("muted", showControls(line))),
      ].flatMap((line) => wrapTextWithAnsi(line, Math.max(2, width))),
    actions: [
      { key: "ctrl+s", name: "send" },
      { key: "ctrl+d", name: "delete", run: thenUpdate(({ current }) => current && review.write(current, "")) },
      { key: "ctrl+r", name: "restore last deleted or sent", run: thenUpdate(() => review.restore()) },
    ],
  });
}
