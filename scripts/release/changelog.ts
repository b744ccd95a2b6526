// The lines that changesets writes in a changelog. Pi shows them to users, so they hold no commit ids or version lists.
interface Changeset {
  summary: string;
}

export const bullet = (text: string) => `- ${text.trim().replaceAll(/\r?\n(?=.)/g, "\n  ")}`;

export default {
  getReleaseLine: ({ summary }: Changeset) => bullet(summary),
  /** A change to `shared` is told in the words of its own changeset. */
  getDependencyReleaseLine: (changesets: Changeset[]) => changesets.map(({ summary }) => bullet(summary)).join("\n"),
};
