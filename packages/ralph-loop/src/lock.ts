// A loop's owner listens on a local socket named after the loop. The system closes it when the process ends, however
// it ends, so there is no process id to be reused and no file in the project for `git clean` to remove.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { LoopFiles } from "./store.ts";

const leavesFile = process.platform !== "linux" && process.platform !== "win32";

function address({ key }: LoopFiles): string {
  if (leavesFile) return join(tmpdir(), `pi-ralph-${key}`);
  // Versions of Node differ in how they pad a shorter name.
  return process.platform === "linux" ? `\0pi-ralph-${key}`.padEnd(107, "-") : `\\\\.\\pipe\\pi-ralph-${key}`;
}

export async function isRunning(files: LoopFiles): Promise<boolean> {
  const socket = connect(address(files));
  return once(socket, "connect")
    .then(
      () => true,
      (error: NodeJS.ErrnoException) => error.code !== "ECONNREFUSED" && error.code !== "ENOENT",
    )
    .finally(() => socket.destroy());
}

/** Makes this process the loop's owner, until the returned function is called. */
export async function lock(files: LoopFiles): Promise<() => void> {
  if (leavesFile && !(await isRunning(files))) rmSync(address(files), { force: true });
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(address(files)), "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new Error(`Loop ${files.id} is running in another Pi. Stop it there first.`);
  });
  return () => void server.close();
}
