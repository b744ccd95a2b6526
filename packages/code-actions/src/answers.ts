import type { SessionEntry } from "@mariozechner/pi-coding-agent";

/** The Markdown texts of each answer, newest answer first. An answer goes on across its tool calls. */
export function answersOf(branch: SessionEntry[]): string[][] {
  const answers: string[][] = [[]];
  for (const entry of branch) {
    if (entry.type !== "message") continue;
    const { message } = entry;
    if (message.role === "user") answers.push([]);
    if (message.role !== "assistant") continue;
    for (const part of message.content) if (part.type === "text" && part.text.trim()) answers.at(-1)?.push(part.text);
    if (message.stopReason === "stop" && !message.content.some(({ type }) => type === "toolCall")) answers.push([]);
  }
  return answers.filter((texts) => texts.length > 0).reverse();
}
