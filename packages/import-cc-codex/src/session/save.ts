// Decides what an import adds to its session. Nothing that is there is ever changed or taken out.
import type { Stats } from "node:fs";
import { join } from "node:path";
import { brief, type Conversation, SOURCE_NAMES, titleOf, type Turn } from "../conversation.ts";
import { entryMaker, toEntry } from "./entries.ts";
import {
  appendAtomically,
  type Destination,
  type ImportRecord,
  readEarlierImport,
  sessionIdFor,
  sessionsIn,
} from "./file.ts";
import { compactionToFit, type Room } from "./fit.ts";

export interface SaveOptions {
  destination: Destination;
  redact: boolean;
  /** The model to go on with. Without one, nothing is compacted. */
  model?: Room & { provider: string; id: string };
}

export interface Saved {
  file: string;
  name: string;
  outcome: "new" | "unchanged" | "grown" | "both went on";
  /** Whether this import compacted the conversation to fit the model. */
  fitted: boolean;
}

export const WORK_LABEL = "continued in Pi";

const nameFor = ({ source, title }: ImportRecord) => `${SOURCE_NAMES[source]}: ${title}`;

function recordOf(conversation: Conversation, path: string, stats: Stats): ImportRecord {
  const { source, id, toolVersion, directory, branch, tokens, turns } = conversation;
  const models = [...new Set(turns.flatMap((turn) => (turn.kind === "reply" && turn.model) || []))];
  const facts = {
    source,
    path,
    id,
    title: brief(titleOf(conversation), 60),
    toolVersion,
    directory,
    branch,
    models,
    tokens,
  };
  return { version: 1, ...facts, leafId: null, stamp: `${stats.size} ${stats.mtimeMs} ${turns.length}` };
}

export function save(conversation: Conversation, path: string, stats: Stats, options: SaveOptions): Saved {
  const { destination, redact, model } = options;
  const leaf = conversation.leaf as Turn;
  const started = conversation.turns.find((turn) => turn.time)?.time ?? Math.round(stats.mtimeMs);
  const timestamp = new Date(started).toISOString();
  const sessionId = sessionIdFor(conversation.source, conversation.id, destination.cwd, redact);
  const existing = sessionsIn(destination.folder).get(sessionId);
  const file = existing ?? join(destination.folder, `${timestamp.replace(/[:.]/g, "-")}_${sessionId}.jsonl`);
  const earlier = existing ? readEarlierImport(existing) : undefined;
  const compaction = model && compactionToFit(leaf, model);
  const record = recordOf(conversation, path, stats);
  // A name that the user gave in Pi stays.
  const name =
    earlier?.record && earlier.name && earlier.name !== nameFor(earlier.record) ? earlier.name : nameFor(record);
  const { entriesOf, lastIdOf } = entryMaker(conversation.source, started);

  function* turnLines() {
    const written = new Set(earlier?.ids);
    for (const turn of compaction ? [...conversation.turns, compaction] : conversation.turns) {
      for (const { id, line } of entriesOf(turn)) if (!written.has(id) && written.add(id)) yield line;
    }
  }

  /** The last entry of a file is where Pi goes on from, so these come last, after the live branch's end. */
  function* closingLines() {
    const closing = [
      { type: "custom", customType: "import", data: { ...record, leafId: lastIdOf(leaf) } },
      earlier?.lastWorkInPi && { type: "label", targetId: earlier.lastWorkInPi.id, label: WORK_LABEL },
      name !== earlier?.name && { type: "session_info", name },
      // Without this Pi would look for the model of the last imported answer.
      model && { type: "model_change", provider: model.provider, modelId: model.id },
    ];
    let parentId = lastIdOf(compaction ?? leaf);
    for (const fields of closing) {
      if (!fields) continue;
      const entry = toEntry(parentId, Date.now(), fields);
      parentId = entry.id;
      yield entry.line;
    }
  }

  function* newFileLines() {
    yield Buffer.from(
      `${JSON.stringify({ type: "session", version: 3, id: sessionId, timestamp, cwd: destination.cwd })}\n`,
    );
    yield* turnLines();
    yield* closingLines();
  }

  if (!earlier) {
    appendAtomically(file, newFileLines());
    return { file, name, outcome: "new", fitted: Boolean(compaction) };
  }
  const added = [...turnLines()];
  const sameSource = earlier.record?.leafId === lastIdOf(leaf) || earlier.record?.stamp === record.stamp;
  // With no work in Pi to keep to, a model of another size gets a compaction of its own, or none.
  if (sameSource && (earlier.lastWorkInPi || earlier.tipId === lastIdOf(compaction ?? leaf))) {
    return { file, name: earlier.name ?? name, outcome: "unchanged", fitted: false };
  }
  appendAtomically(file, [...added, ...closingLines()]);
  const outcome = sameSource ? "unchanged" : earlier.lastWorkInPi ? "both went on" : "grown";
  return { file, name, outcome, fitted: Boolean(compaction) };
}
