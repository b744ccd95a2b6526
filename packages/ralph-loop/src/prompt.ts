// What the model is told at the start of an iteration, and how its answer is read.
import { plainLine, plainText } from "@pi-slices/shared/text";
import { position, shorten } from "./format.ts";
import type { LoopState } from "./state.ts";
import { isPrd, type Task } from "./task.ts";

const COMPLETE = "<promise>COMPLETE</promise>";
const BLOCKED = /^<promise>BLOCKED\b[:\s]*(.*?)<\/promise>[:\s]*(.*)$/;
const MAX_NOTE_CHARACTERS = 4000;

export const CLEARED = "The earlier conversation was cleared, not summarised. The next message has what you need.";

export const GO_ON = "The loop is still running. Go on, or call ralph_done.";
export const WRITE_FAILED = "A write or edit failed, so the iteration goes on. See to it, then call ralph_done again.";
export const WRAP_UP = "This iteration has run long, and is about to be ended. Call ralph_done now, with your note.";

const tagged = (tag: string, text: string) => `<${tag}>\n${text}\n</${tag}>`;

function instructions({ taskFile, until, itemsPerIteration, context, commit }: LoopState): string {
  const record = isPrd(taskFile)
    ? `When a story meets its acceptance criteria, set its "passes" to true in ${taskFile}.`
    : `Tick each box in ${taskFile} once its item is really done.`;
  const amount = itemsPerIteration > 0 ? `about ${itemsPerIteration} of the open items` : "the next piece of the work";
  const lines = [
    taskFile
      ? `Do ${amount}. ${record} Keep lasting findings in that file.`
      : "Make the check pass, by fixing the cause of its failure.",
    until && `After this iteration the loop runs the check \`${until}\`, which must exit 0. Never weaken it to pass.`,
    commit && "The loop commits your changes.",
    `To end the iteration, call ralph_done with a short note of what you did and what comes next.${
      context === "fresh" ? " The next iteration will not see this conversation." : ""
    }`,
    taskFile && `When the whole task is done, instead end your answer with ${COMPLETE} alone on its last line.`,
    "Nobody is there to answer questions. If you cannot go on without the user, end your answer with " +
      "<promise>BLOCKED: the reason</promise> alone on its last line.",
  ];
  return lines.flatMap((line) => (line ? `- ${line}` : [])).join("\n");
}

export function iterationPrompt(id: string, state: LoopState, task: Task | undefined): string {
  const { lastCheck, cutShort, commitError, note, steering, taskFile } = state;
  const paragraphs = [
    `Ralph loop ${id}, ${position(state)}${lastCheck ? `. The last check ${lastCheck.summary}.` : ""}`,
    lastCheck && !lastCheck.passed && tagged("end-of-check-output", lastCheck.output || "(none)"),
    cutShort && `The last attempt was cut short: ${cutShort}. See what it left, and avoid that.`,
    commitError && `The last commit failed. Fix the cause.\n${tagged("git-output", commitError)}`,
    task?.problem && `Repair ${taskFile} first: ${task.problem}. The task below is from its last good version.`,
    task && `The task, from ${taskFile}:\n${tagged("task", task.text)}`,
    note && tagged("hand-over-note", note),
    steering.length > 0 &&
      "The user has said this since the loop began, oldest first. It outranks the task and still holds, " +
        `but do not repeat what is already done.\n${steering.map((text) => tagged("user", text)).join("\n")}`,
    state.lastReflectionAt === state.iteration && `Reflection: ${state.reflectInstructions}`,
    instructions(state),
  ];
  return plainText(paragraphs.filter(Boolean).join("\n\n"));
}

export const asNote = (text: string) => shorten(text.trim(), MAX_NOTE_CHARACTERS);

/** A promise counts only alone on the last line. Without a note from `ralph_done`, the rest of the answer is the note. */
export function readAnswer(answer: string, givenNote = "") {
  const lines = answer.trim().split("\n");
  const lastLine = lines.at(-1)?.trim() ?? "";
  const declaredComplete = lastLine === COMPLETE;
  const blocked = BLOCKED.exec(lastLine);
  const rest = (declaredComplete || blocked ? lines.slice(0, -1) : lines).join("\n").trim();
  const reason = blocked && (blocked[1]?.trim() || blocked[2] || rest || "the model gave no reason");
  return {
    declaredComplete,
    blockedBy: reason ? shorten(plainLine(reason), 500) : undefined,
    note: givenNote || asNote(rest),
  };
}
