// The parts of a status screen that both packages have.
import { type ExtensionContext, estimateTokens } from "@mariozechner/pi-coding-agent";
import { visibleWidth } from "@mariozechner/pi-tui";
import { isLegacyPi } from "../host.ts";
import { notify, writeStdout } from "../output.ts";
import { plainLine } from "../text.ts";
import { shortPath } from "./paths.ts";
import type { Entry, Report } from "./types.ts";

// With these, a row fits 80 columns. A longer cell pushes its own row only.
const MAX_WIDTHS = [34, 26, 9, 9];

export const figure = (amount: number) => amount.toLocaleString("en-US");

export const section = (title: string, lines: string[]) =>
  lines.length > 0 ? ["", title, ...lines.map((line) => `  ${plainLine(line)}`)] : [];

export function tableOfTaken({ scope }: Report, entries: Entry[]): string[] {
  const taken = entries.flatMap(({ path, why, text }) => {
    if (text === undefined) return [];
    const tokens = estimateTokens({ role: "user", content: text, timestamp: 0 });
    return { path: shortPath(scope.project, path), why, bytes: Buffer.byteLength(text), tokens };
  });
  if (taken.length === 0) return ["No files."];
  const sum = (key: "bytes" | "tokens") => taken.reduce((total, row) => total + row[key], 0);
  const rows = [...taken, { path: "Total", why: "", bytes: sum("bytes"), tokens: sum("tokens") }];
  const cells = [
    ["File", "Why", "Bytes", "Tokens"],
    ...rows.map(({ path, why, bytes, tokens }) => [plainLine(path), plainLine(why), figure(bytes), figure(tokens)]),
  ];
  const widths = MAX_WIDTHS.map((most, column) =>
    Math.min(most, Math.max(...cells.map((row) => visibleWidth(row[column] ?? "")))),
  );
  const pad = (cell: string, column: number) => {
    const gap = " ".repeat(Math.max(0, (widths[column] ?? 0) - visibleWidth(cell)));
    return column < 2 ? cell + gap : gap + cell;
  };
  return cells.map((row) => row.map(pad).join("  "));
}

/** What was skipped and why, then the warnings that are about something else. */
export function faultSections({ scope, warnings }: Report, entries: Entry[]): string[] {
  const skipped = entries.flatMap(({ path, why, skipped }) =>
    skipped ? `${shortPath(scope.project, path)} (${why}): ${skipped}` : [],
  );
  const problems = [...warnings].filter((warning) => !warning.startsWith("Left out "));
  return [...section("Skipped", [...new Set(skipped)]), ...section("Problems", problems)];
}

/** On the screen or, under `pi -p`, to the pipe. */
export async function showStatus(ctx: ExtensionContext, lines: string[]): Promise<void> {
  const isPiped = isLegacyPi ? !ctx.hasUI && !process.argv.includes("json") : ctx.mode === "print";
  if (isPiped) await writeStdout(`${lines.join("\n")}\n`);
  else notify(ctx, lines.join("\n"));
}
