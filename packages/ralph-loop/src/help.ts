// What `/ralph` accepts: the one table behind its parsing, its help and its completions.
import type { AutocompleteItem } from "@mariozechner/pi-tui";
import { plainLine } from "@pi-slices/shared/text";
import { quote } from "shlex";
import { LOOP_FLAGS, parseLine } from "./options.ts";

interface Subcommand {
  operand?: string;
  flags?: string[];
  help: string;
}

const loopFlags = Object.keys(LOOP_FLAGS);

const SUBCOMMANDS = {
  start: { operand: "<name|path>", flags: loopFlags, help: "work through .ralph/<name>.md, or that file" },
  resume: { operand: "[name]", flags: loopFlags, help: "go on; flags change the limits" },
  stop: { help: "pause, as Esc does" },
  status: { operand: "[name]", help: "all loops, or one with its log" },
  list: { flags: ["archived"], help: "all loops" },
  archive: { operand: "<name>", help: "move a loop to .ralph/archive" },
  cancel: { operand: "<name>", flags: ["yes"], help: "delete a loop, but not its task" },
  clean: { flags: ["all", "yes"], help: "delete completed loops (--all: tasks too)" },
  nuke: { flags: ["yes"], help: "delete every loop, with its task" },
  help: { help: "show this" },
} satisfies Record<string, Subcommand>;

export type SubcommandName = keyof typeof SUBCOMMANDS;

const subcommands = new Map<string, Subcommand>(Object.entries(SUBCOMMANDS));

function usage(name: string, { operand, flags = [] }: Subcommand): string {
  const shown = flags === loopFlags ? ["[flags]"] : flags.map((flag) => `[--${flag}]`);
  return ["/ralph", name, operand ?? [], shown].flat().join(" ");
}

const row = (left: string, right: string) => `${left.padEnd(33)} ${right}`;

export const HELP = [
  ...[...subcommands].map(([name, subcommand]) => row(usage(name, subcommand), subcommand.help)),
  row("/ralph-stop", "end the loop, running or paused"),
  row("/until [flags] <command>", "loop, with no task, until it passes"),
  "",
  ...Object.entries(LOOP_FLAGS).map(([name, { value = "", help }]) => row(`--${name} ${value}`, help)),
].join("\n");

export function parseSubcommand(line: string) {
  const [, word = "", rest = ""] = /^\s*(\S*)(.*)$/s.exec(line) ?? [];
  const name = word.toLowerCase().replace(/^(?:-h|--help|)$/, "help");
  const subcommand = subcommands.get(name);
  if (!subcommand) throw new Error(`There is no /ralph ${word}. Use ${[...subcommands.keys()].join(", ")}.`);
  const { words, flags } = parseLine(rest, subcommand.flags ?? []);
  const [operand = "", surplus] = subcommand.operand ? words : ["", ...words];
  const expected = `Use ${usage(name, subcommand)}`;
  if (surplus !== undefined) {
    throw new Error(`Did not expect "${surplus}". ${expected}, with "straight quotes" around what has spaces.`);
  }
  if (!operand && subcommand.operand?.startsWith("<")) throw new Error(`A name is missing. ${expected}`);
  return { name: name as SubcommandName, operand, flags };
}

/** Pi replaces all that follows the command with an item's value. */
export function completions(typed: string, namesFor: (subcommand: string) => string[]): AutocompleteItem[] | null {
  const [first = "", ...others] = typed.trimStart().split(/\s+/);
  const partial = others.at(-1) ?? first;
  const subcommand = subcommands.get(first);
  let offers: [label: string, description?: string][] = [];
  if (others.length === 0) offers = [...subcommands].map(([name, { help }]) => [name, help]);
  else if (partial.startsWith("-")) offers = subcommand?.flags?.map((f) => [`--${f}`, LOOP_FLAGS[f]?.help]) ?? [];
  else if (others.at(-2) === "--context") offers = [["fresh"], ["keep"]];
  else if (others.length === 1 && subcommand?.operand) offers = namesFor(first).map((n) => [quote(plainLine(n))]);
  const matches = offers.filter(([label]) => label.startsWith(partial));
  // An open list would take the Enter that is meant to send a finished command.
  if (matches.length === 0 || matches.some(([label]) => label === partial)) return null;
  const head = typed.slice(0, typed.length - partial.length);
  return matches.map(([label, description]) => ({ value: head + label, label, description }));
}
