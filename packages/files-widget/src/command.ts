import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { hasScreen } from "@pi-slices/shared/host";
import { notify } from "@pi-slices/shared/output";
import { openScreen } from "@pi-slices/shared/screen/open";
import { count, errorMessage } from "@pi-slices/shared/text";
import { createBrowser, type Visits } from "./browser.ts";
import { Project } from "./project.ts";
import { Review } from "./review.ts";
import { findTarget } from "./target.ts";

// Long enough for git in most repositories, so that ignored files do not flash by.
const FIRST_FRAME_WAIT_MS = 60;

export async function filesCommand(pi: ExtensionAPI, ctx: ExtensionContext, args: string, visits: Visits) {
  if (!hasScreen(ctx)) return notify(ctx, "/files needs Pi's interactive mode.", "error");
  try {
    const target = findTarget(args, ctx.cwd);
    const project = new Project(target.root);
    const review = new Review(pi, ctx);
    await Promise.race([project.refresh(), sleep(FIRST_FRAME_WAIT_MS)]);
    await openScreen<void>(pi, ctx, (screen) => createBrowser(screen, project, review, target, visits));
    const waiting = review.comments.length;
    if (waiting > 0) notify(ctx, `${count(waiting, "comment")} not sent yet. To send: /files, then s.`);
  } catch (error) {
    notify(ctx, errorMessage(error), "error");
  }
}
