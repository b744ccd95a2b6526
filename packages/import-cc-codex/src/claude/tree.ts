// From linked rows to turns. A reply is many rows, and its parallel results each hang from their own call.
import { addTurn, type Call, type Conversation, type Reply, strayResult, type Turn } from "../conversation.ts";
import { linkRows, type Row } from "./links.ts";

/**
 * Where a row's children go on from. The rows of a reply and of its results share one place, so that the live
 * branch has all of them, and what came with them, whichever result it goes on from.
 */
interface Place {
  tip: Turn | undefined;
  reply?: { turn: Reply; messageId: string; hasCalls: boolean };
  boundary?: Row["boundary"];
}

/** Adds the rows' turns to the conversation, and returns the last turn at or before `leaf`. */
export function growTree(conversation: Conversation, rows: Row[], byUuid: Map<unknown, Row>, leaf?: Row) {
  const places = new Map<Row | undefined, Place>();
  const lastRowOf = new Map<Turn, number>();
  const calls = new Map<string, Call>();

  function firstKept(tip: Turn | undefined, keptUuids: string[] = []) {
    const head = keptUuids.reduce((least, uuid) => Math.min(least, byUuid.get(uuid)?.index ?? least), Infinity);
    let first: Turn | undefined;
    for (let turn = tip; turn && (lastRowOf.get(turn) ?? -1) >= head; turn = turn.parent) first = turn;
    return first;
  }

  function follow(place: Place, content: NonNullable<Row["turn"]>, row: Row): Place {
    const turn = addTurn(conversation, content, place.tip, row.time);
    lastRowOf.set(turn, row.index);
    if (turn.kind === "reply") return { tip: turn, reply: { turn, messageId: row.messageId, hasCalls: false } };
    const cameWithResults = place.reply?.hasCalls && (turn.kind === "note" || row.type === "attachment");
    return cameWithResults ? Object.assign(place, { tip: turn }) : { tip: turn };
  }

  function take(row: Row, from: Place): Place {
    let place = row.boundary ? { tip: from.tip, boundary: row.boundary } : from;
    for (const { callId, parts, isError, diff } of row.results ?? []) {
      const call = calls.get(callId);
      if (call) call.result = { parts, isError, time: row.time, order: row.index };
      else place = follow(place, strayResult(parts), row);
      if (call?.diff && diff) call.diff = diff;
    }
    if (row.shellOutput && place.tip?.kind === "shell") place.tip.output = row.shellOutput;
    else if (row.shellOutput) place = follow(place, strayResult([{ type: "text", text: row.shellOutput }]), row);

    const { turn } = row;
    if (turn?.kind === "compaction") {
      turn.tokensBefore = place.boundary?.tokensBefore ?? 0;
      turn.keptFrom = firstKept(place.tip, place.boundary?.keptUuids);
    }
    if (turn?.kind === "reply" && row.messageId && place.reply?.messageId === row.messageId) {
      place.reply.turn.blocks.push(...turn.blocks);
      lastRowOf.set(place.reply.turn, row.index);
    } else if (turn) {
      place = follow(place, turn, row);
    }
    for (const [id, call] of row.calls ?? []) {
      calls.set(id, call);
      if (place.reply) place.reply.hasCalls = true;
    }
    return place;
  }

  for (const row of linkRows(rows, byUuid)) places.set(row, take(row, places.get(row.parent) ?? { tip: undefined }));
  return places.get(leaf)?.tip ?? conversation.turns.at(-1);
}
