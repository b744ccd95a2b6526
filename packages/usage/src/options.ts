import { parseArgs } from "node:util";
import { GROUPINGS, type Grouping, PERIODS, type Period } from "./report.ts";

export interface Options {
  format?: "json" | "csv";
  period?: Period;
  by?: Grouping;
}

export const HELP = `Usage: /usage [--period ${Object.keys(PERIODS).join("|")}] [--by ${Object.keys(GROUPINGS).join("|")}] [--json|--csv]`;

function oneOf<Choice extends string>(flag: string, value: string | undefined, choices: Record<Choice, unknown>) {
  if (value === undefined || Object.hasOwn(choices, value)) return value as Choice | undefined;
  throw new Error(`${flag} cannot be "${value}".\n${HELP}`);
}

function readFlags(args: string[]) {
  const [on, text] = [{ type: "boolean" }, { type: "string" }] as const;
  try {
    return parseArgs({ args, options: { json: on, csv: on, help: on, period: text, by: text } }).values;
  } catch (error) {
    throw new Error(`${(error as Error).message.split(/\.\s/)[0]}.\n${HELP}`, { cause: error });
  }
}

/** A bare value stands for its option: `month` is `--period month`. */
function withFlag(word: string, index: number, words: string[]): string {
  if (/^--(period|by)$/.test(words[index - 1] ?? "")) return word;
  return Object.hasOwn(PERIODS, word) ? `--period=${word}` : Object.hasOwn(GROUPINGS, word) ? `--by=${word}` : word;
}

export function parseOptions(line: string): Options | "help" {
  const { json, csv, help, period, by } = readFlags(line.toLowerCase().split(/\s+/).filter(Boolean).map(withFlag));
  if (help) return "help";
  if (json && csv) throw new Error("Choose one of --json and --csv.");
  return {
    format: json ? "json" : csv ? "csv" : undefined,
    period: oneOf("--period", period, PERIODS),
    by: oneOf("--by", by, GROUPINGS),
  };
}
