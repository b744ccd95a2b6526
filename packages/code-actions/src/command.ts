import { copyToClipboard, type ExtensionAPI, type ExtensionContext } from "@mariozechner/pi-coding-agent";
import { hasScreen } from "@pi-slices/shared/host";
import { notify, writeStdout } from "@pi-slices/shared/output";
import { count, errorMessage, plainText } from "@pi-slices/shared/text";
import { answersOf } from "./answers.ts";
import { confirmRun } from "./confirm.ts";
import { piLexer } from "./lexer.ts";
import { firstLine, pickSnippet } from "./picker.ts";
import { type Action, parseRequest, type Request, type Scope } from "./request.ts";
import { runScript } from "./run.ts";
import { shellScriptOf } from "./shell-script.ts";
import { labelOf, type Snippet, snippetsOf } from "./snippets.ts";

function describe(snippet: Snippet): string {
  const { number, kind, text } = snippet;
  return `#${number} (${labelOf(snippet)}${kind === "blocks" ? `, ${count(text.split("\n").length, "line")}` : ""})`;
}

async function act(pi: ExtensionAPI, ctx: ExtensionContext, action: Action, snippet: Snippet) {
  if (action === "copy") {
    await copyToClipboard(snippet.text);
    return notify(ctx, `Copied ${describe(snippet)}`);
  }
  if (!ctx.hasUI) throw new Error(`/code ${action} needs Pi's interactive mode.`);
  if (action === "insert") {
    ctx.ui.setEditorText([ctx.ui.getEditorText(), plainText(snippet.text)].filter(Boolean).join("\n"));
    return notify(ctx, `Inserted ${describe(snippet)}`);
  }
  const script = shellScriptOf(snippet);
  if (!script) {
    throw new Error(
      `Only shell blocks run (bash, sh, zsh, or console with $ prompts), and ${describe(snippet)} is not one.`,
    );
  }
  if (await confirmRun(pi, ctx, script)) await runScript(pi, ctx, script);
  else notify(ctx, "Not run");
}

async function serve(pi: ExtensionAPI, ctx: ExtensionContext, request: Request) {
  const { kind, action, number } = request;
  const answers = answersOf(ctx.sessionManager.getBranch());
  if (answers.length === 0) return notify(ctx, "There is no answer to take code from yet.");
  const marked = piLexer();
  const lexed: Partial<Record<Scope, Snippet[]>> = {};
  const snippetsIn = (scope: Scope) =>
    (lexed[scope] ??= snippetsOf(marked, scope === "last" ? answers.slice(0, 1) : answers, kind));

  const wantsList = action === undefined && number === undefined;
  const opensList = wantsList && hasScreen(ctx);
  const scope = request.scope ?? (opensList && snippetsIn("last").length === 0 ? "all" : "last");
  const snippets = snippetsIn(scope);
  const where = scope === "last" ? "the last answer" : "this session's answers";
  if (snippets.length === 0) {
    const what = kind === "blocks" ? "code blocks" : kind === "inline" ? "inline code" : "code";
    return notify(ctx, `No ${what} in ${where}.${scope === "last" ? " /code all looks in every answer." : ""}`);
  }
  if (opensList) {
    const choice = await pickSnippet(pi, ctx, scope, snippetsIn);
    return choice && act(pi, ctx, choice.action, choice.snippet);
  }
  if (wantsList) {
    const list = snippets.map((snippet) => `${describe(snippet)} ${firstLine(snippet)}`).join("\n");
    return ctx.hasUI ? notify(ctx, list) : writeStdout(`${list}\n`);
  }

  const firstFit = (action === "run" && snippets.find(shellScriptOf)) || snippets[0];
  const snippet = number === undefined ? firstFit : snippets[number - 1];
  if (!snippet) throw new Error(`There is no #${number} in ${where}: choose from 1 to ${snippets.length}.`);
  await act(pi, ctx, action ?? "copy", snippet);
}

export async function codeCommand(pi: ExtensionAPI, ctx: ExtensionContext, args: string): Promise<void> {
  try {
    await serve(pi, ctx, parseRequest(args));
  } catch (error) {
    notify(ctx, errorMessage(error), "error");
    if (!ctx.hasUI) process.exitCode = 1;
  }
}
