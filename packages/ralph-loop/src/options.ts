// From what is typed after a command to the settings of a loop.
import { parseArgs } from "node:util";
import { split } from "shlex";
import type { LoopState } from "./state.ts";

/** Only what the user gave. */
export type Options = Partial<LoopState>;

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const DURATION_PART = /(\d*\.?\d+)\s*(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)\s*/g;

function expected(what: string): never {
  throw new RangeError(what);
}

const whole = (text: string, least: number) =>
  /^\d{1,9}$/.test(text) && Number(text) >= least ? Number(text) : expected(`a whole number from ${least} up`);

function dollars(text: string): number {
  const amount = Number(/^\$?(\d{0,9}\.?\d{1,9})$/.exec(text)?.[1]);
  return amount > 0 ? amount : expected("an amount in dollars above 0, such as 20 or 2.50");
}

function duration(text: string): number {
  let ms = 0;
  const rest = text.toLowerCase().replace(DURATION_PART, (_, amount: string, unit: string) => {
    ms += Number(amount) * UNIT_MS[unit[0] as keyof typeof UNIT_MS];
    return "";
  });
  const fits = rest === "" && ms >= 1 && ms <= 24 * UNIT_MS.d;
  return fits ? Math.round(ms) : expected("a time with its unit, up to 24d, such as 90m, 8h or 1h30m");
}

function contextMode(text: string): LoopState["context"] {
  const mode = text.toLowerCase();
  return mode === "fresh" || mode === "keep" ? mode : expected("fresh or keep");
}

interface Flag {
  /** Absent for a switch. */
  value?: string;
  help: string;
  read(text: string): Options;
}

export const LOOP_FLAGS: Record<string, Flag> = {
  until: {
    value: '"CMD"',
    help: "the check: done only when it exits 0",
    read: (text) => ({ until: text || expected("a command") }),
  },
  "check-timeout": { value: "TIME", help: "for each run of it (10m)", read: (t) => ({ checkTimeoutMs: duration(t) }) },
  "max-iterations": { value: "N", help: "stop after N (50)", read: (text) => ({ maxIterations: whole(text, 1) }) },
  "max-cost": { value: "DOLLARS", help: "stop once this is spent", read: (text) => ({ maxCost: dollars(text) }) },
  "max-time": { value: "TIME", help: "stop after 90m, 8h, …", read: (text) => ({ maxTimeMs: duration(text) }) },
  "items-per-iteration": {
    value: "N",
    help: "ask for N items at a time",
    read: (text) => ({ itemsPerIteration: whole(text, 0) }),
  },
  "reflect-every": {
    value: "N",
    help: "step back after every N iterations",
    read: (text) => ({ reflectEvery: whole(text, 0) }),
  },
  "reflect-instructions": { value: '"TEXT"', help: "how to step back", read: (t) => ({ reflectInstructions: t }) },
  context: { value: "fresh|keep", help: "clear it each iteration, or not", read: (t) => ({ context: contextMode(t) }) },
  commit: { help: "commit each iteration that changed something", read: () => ({ commit: true }) },
};

export function readOptions(flags: Map<string, string>): Options {
  const options: Options = {};
  for (const [name, text] of flags) {
    try {
      Object.assign(options, LOOP_FLAGS[name]?.read(text.trim()));
    } catch (error) {
      throw new Error(`--${name} takes ${(error as RangeError).message}, not "${text}".`, { cause: error });
    }
  }
  return options;
}

function splitWords(line: string): string[] {
  try {
    return split(line);
  } catch (error) {
    throw new Error(`A quote is not closed, or a backslash ends the line: ${line}`, { cause: error });
  }
}

/** Splits a line as a shell would, and refuses a flag that is not one of `allowed`. */
export function parseLine(line: string, allowed: string[]) {
  const takesValue = (name: string) => LOOP_FLAGS[name]?.value !== undefined;
  const types = allowed.map((name) => [name, { type: takesValue(name) ? "string" : "boolean" }] as const);
  const { tokens, positionals } = parseArgs({
    args: splitWords(line),
    options: Object.fromEntries(types),
    strict: false,
    tokens: true,
  });
  const flags = new Map<string, string>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, rawName, value } = token;
    if (!allowed.includes(name)) {
      throw new Error(`Unknown flag ${rawName}. Flags here: ${allowed.map((each) => `--${each}`).join(" ") || "none"}`);
    }
    if (!takesValue(name) && value !== undefined) throw new Error(`${rawName} takes no value.`);
    if (takesValue(name) && (value === undefined || value.startsWith("--"))) {
      throw new Error(`${rawName} needs a value: ${rawName} ${LOOP_FLAGS[name]?.value}`);
    }
    if (flags.has(name)) throw new Error(`${rawName} is given twice. Give it once.`);
    flags.set(name, value ?? "");
  }
  return { words: positionals, flags };
}

const WORD = String.raw`(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s"']+)`;
const LEADING_FLAGS = new RegExp(String.raw`^(?:(?:--commit|--[\w-]+(?:=|\s+)${WORD})(?:\s+|$))*`);
const LIMIT_FLAG = /\s+--(?:max-(?:cost|time|iterations)|check-timeout)(?=[=\s]|$)/;
const TRAILING_LIMITS = new RegExp(String.raw`(?:${LIMIT_FLAG.source}(?:=|\s+)[^\s"']+)*$`);
const QUOTED_COMMAND = new RegExp(String.raw`^(?=["'])${WORD}(?:$|\s+--)`);

/** `/until [flags] <command> [limits]`. A command without quotes around it reaches the shell exactly as typed. */
export function parseUntil(line: string): Options {
  const allowed = Object.keys(LOOP_FLAGS).filter((name) => name !== "until");
  const rest = line.trim().replace(LEADING_FLAGS, "");
  const bare = QUOTED_COMMAND.test(rest) ? "" : rest.replace(TRAILING_LIMITS, "");
  if (LIMIT_FLAG.test(bare)) throw new Error(`Is that limit for the loop or the command? Put the command in quotes.`);
  const leading = line.trim().slice(0, line.trim().length - rest.length);
  const { words, flags } = parseLine(leading + rest.slice(bare.length), allowed);
  const until = (bare || words[0])?.trim();
  if (!until || until.startsWith("-") || words.length > 1) {
    throw new Error("Give one command to make pass: /until npm test --max-cost 5");
  }
  return { ...readOptions(flags), until };
}
