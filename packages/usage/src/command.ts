import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { hasScreen } from "@pi-slices/shared/host";
import { notify, writeStdout } from "@pi-slices/shared/output";
import { errorMessage } from "@pi-slices/shared/text";
import { openLibrary } from "./library.ts";
import { HELP, type Options, parseOptions } from "./options.ts";
import { buildReport, type Report } from "./report.ts";
import { sessionFolder } from "./session-folder.ts";

/** A read that is over sooner than this would only flash its progress bar. */
const BYTES_FOR_PROGRESS = 20_000_000;

async function present(pi: ExtensionAPI, ctx: ExtensionContext, report: Report, options: Options) {
  if (hasScreen(ctx)) return (await import("./screen.ts")).showReport(pi, ctx, report, options);

  const { formatReport, describeProblems } = await import("./export.ts");
  const text = await formatReport(report, options, new Date());
  if (ctx.hasUI) notify(ctx, text);
  else await writeStdout(text);
  if (report.problems.length > 0) notify(ctx, describeProblems(report.problems), "warning");
}

async function show(pi: ExtensionAPI, ctx: ExtensionContext, options: Options) {
  if (options.format && ctx.hasUI) {
    throw new Error(`--${options.format} prints to a pipe. In a shell, run: pi -p "/usage --${options.format}"`);
  }
  const { unreadBytes, read, save } = openLibrary(sessionFolder(ctx.cwd), ctx.sessionManager.getSessionFile());
  const isLong = unreadBytes > BYTES_FOR_PROGRESS;
  const library = isLong
    ? await (await import("@pi-slices/shared/screen/progress")).withProgress(pi, ctx, "Reading sessions", read)
    : await read();
  // A long read is kept at once. After a short one, the report does not wait for the cache.
  let cacheProblem = isLong ? await save() : undefined;
  if (library) await present(pi, ctx, buildReport(library.sessions, library.problems), options);
  cacheProblem ??= await save();
  if (cacheProblem) notify(ctx, cacheProblem, "warning");
}

export async function runUsage(pi: ExtensionAPI, ctx: ExtensionContext, args: string): Promise<void> {
  try {
    const options = parseOptions(args);
    if (options === "help") notify(ctx, HELP);
    else await show(pi, ctx, options);
  } catch (error) {
    notify(ctx, `/usage: ${errorMessage(error)}`, "error");
    if (!ctx.hasUI) process.exitCode = 1;
  }
}
