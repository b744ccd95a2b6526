// The limits within one iteration. A model that never ends its turn would otherwise meet no limit on iterations, and
// never be found stuck.
import type { AssistantMessage, ToolResultMessage } from "@mariozechner/pi-ai";

const MAX_RESPONSES = 150;
const WRAP_UP_AT = MAX_RESPONSES - 10;
const MAX_REPEATS = 10;
const COMMAND_TIMEOUT_MS = 30 * 60_000;

export interface Pace {
  responses: number;
  /** The calls of the last response with their results, and how often in a row they have been the same. */
  step: string;
  repeats: number;
}

export const NEW_PACE: Pace = { responses: 0, step: "", repeats: 0 };

export function afterResponse(pace: Pace, response: AssistantMessage, results: ToolResultMessage[]): Pace {
  const calls = response.content.flatMap((part) => (part.type === "toolCall" ? [part.name, part.arguments] : []));
  const step = JSON.stringify([calls, results.map(({ content }) => content)]);
  return { responses: pace.responses + 1, step, repeats: step === pace.step ? pace.repeats + 1 : 1 };
}

/** Why the iteration must end now, if it must. */
export function overrun({ responses, repeats }: Pace): string | undefined {
  if (repeats >= MAX_REPEATS) return `the same call gave the same result ${MAX_REPEATS} times`;
  return responses >= MAX_RESPONSES ? `it took ${MAX_RESPONSES} responses` : undefined;
}

export const shouldWrapUp = ({ responses }: Pace) => responses === WRAP_UP_AT;

/** Pi's bash tool waits for ever unless told, as for a server or a test runner in watch mode. */
export const commandTimeoutSeconds = (checkTimeoutMs: number) => Math.max(COMMAND_TIMEOUT_MS, checkTimeoutMs) / 1000;
