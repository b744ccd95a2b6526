// Globs as people write them, put into the form that picomatch reads the same way.

const MAX_GLOB_LENGTH = 1000;
const MAX_ALTERNATIVES = 1000;
const MAX_STARS = 4;

/** A backslash is a Windows separator, unless it escapes a bracket. */
export const withForwardSlashes = (glob: string) => glob.replace(/\\(?![[\](){}])/g, "/");

/** `[id]` and `(shop)` as whole folder names are routes of a web app, not patterns. */
export const isGlob = (path: string) =>
  path.split("/").some((name) => /[*?{|]/.test(name) || (name.includes("[") && !/^\[[^-]*\]$/.test(name)));

/** Leaves no regular expression in it: a group of alternatives becomes braces, and other parentheses are text. */
export function toPicomatch(glob: string): string {
  return glob
    .replace(/(?<!\\)([?@+]?)\(([^()]*)\)/g, (group, mark: string, inner: string) => {
      const choices = inner.replaceAll("|", ",");
      if (mark === "?") return `{,${choices}}`;
      return inner.includes("|") ? `{${choices}}` : mark ? inner : group;
    })
    .replace(/\[+\.\.\.\w+\]+/g, (route) => route.replace(/[[\]]/g, "\\$&"))
    .replace(/(?<!\\)[()|+]/g, "\\$&")
    .replace(/(?<=^|\/)\*\*(?=[^/*])/g, "**/*");
}

/** A repository supplies these, and a contrived one could keep the matcher busy for hours. */
export function globFault(glob: string): string | undefined {
  if (glob.length > MAX_GLOB_LENGTH) return "the glob is over 1,000 characters; split it";
  const plain = toPicomatch(glob);
  const groups = plain.split("{").slice(1);
  const alternatives = groups.reduce((product, group) => product * (group.split(",").length || 1), 1);
  const names = plain.split("/");
  const isTooWild =
    names.filter((name) => name.includes("**")).length > MAX_STARS ||
    names.some((name) => name.split(/\*+/).length - 1 > MAX_STARS);
  return isTooWild || alternatives > MAX_ALTERNATIVES
    ? "the glob is too complex; split it into simpler ones"
    : undefined;
}
