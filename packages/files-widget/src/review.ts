// The comments that wait to be sent. Each edit is an entry in the session, which the model does not see:
// { version: 1, put?: Comment[], drop?: id[] }.
import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { type Comment, type Passage, reviewMessage } from "./comment.ts";

const ENTRY_TYPE = "pi-slices:files-comments";
const VERSION = 1;

interface Edit {
  put?: Comment[];
  drop?: string[];
}

export class Review {
  private readonly pi: ExtensionAPI;
  private readonly byId = new Map<string, Comment>();
  /** The last that were deleted or sent. Pi does not say whether it took a message, so these can come back. */
  private dropped: Comment[] = [];
  readonly cwd: string;
  /** Entries of a newer version were passed over. */
  readonly hasUnreadable: boolean = false;

  constructor(pi: ExtensionAPI, ctx: ExtensionContext) {
    this.pi = pi;
    this.cwd = realpathSync(ctx.cwd);
    for (const entry of ctx.sessionManager.getEntries()) {
      if (entry.type !== "custom" || entry.customType !== ENTRY_TYPE) continue;
      const edit = entry.data as (Edit & { version: number }) | undefined;
      if (edit?.version === VERSION) this.apply(edit);
      else this.hasUnreadable = true;
    }
  }

  get comments(): Comment[] {
    return [...this.byId.values()];
  }

  private apply({ put = [], drop = [] }: Edit) {
    if (drop.length > 0) this.dropped = drop.flatMap((id) => this.byId.get(id) ?? []);
    for (const id of drop) this.byId.delete(id);
    for (const comment of put) this.byId.set(comment.id, comment);
  }

  private record(edit: Edit) {
    this.apply(edit);
    this.pi.appendEntry(ENTRY_TYPE, { version: VERSION, ...edit });
  }

  /** Adds a comment or replaces one. Empty text deletes it. */
  write(subject: Passage | Comment, text: string) {
    if (text.trim()) this.record({ put: [{ id: randomUUID(), ...subject, text }] });
    else if ("id" in subject) this.record({ drop: [subject.id] });
  }

  restore() {
    const put = this.dropped.filter(({ id }) => !this.byId.has(id));
    if (put.length > 0) this.record({ put });
  }

  /** An agent at work gets them after its current tool calls. */
  send() {
    const { comments } = this;
    this.record({ drop: comments.map(({ id }) => id) });
    this.pi.sendUserMessage(reviewMessage(comments, this.cwd), { deliverAs: "steer" });
  }
}
