// What Node calls a "pipe" to a child is a socket, which the child cannot open again as /dev/stdout or /dev/stderr.
import type { ChildProcess, IOType } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { join } from "node:path";

type Stdio = (IOType | "ipc" | number)[];

// These are loaded at their first use, since most runs start no child.
const load = process.getBuiltinModule;

/**
 * Starts a child through `start`, with a real pipe wherever `stdio` has "pipe" for stdout or stderr. The child's
 * `close` event does not wait for those. Where none can be made, as with no temporary folder, it gets Node's sockets.
 */
export function withRealPipes(stdio: Stdio, start: (stdio: Stdio) => ChildProcess): ChildProcess {
  const wanted = [1, 2].filter((fd) => stdio[fd] === "pipe");
  const pipes = wanted.length > 0 ? openPipes(wanted) : new Map<number, Pipe>();
  try {
    const child = start(stdio.map((entry, fd) => pipes.get(fd)?.writeEnd ?? entry));
    for (const [fd, { readEnd }] of pipes) {
      const reader = new (load("node:net").Socket)({ fd: readEnd, readable: true, writable: false });
      child[fd === 1 ? "stdout" : "stderr"] = reader;
    }
    return child;
  } catch (error) {
    for (const { readEnd } of pipes.values()) closeSync(readEnd);
    throw error;
  } finally {
    for (const { writeEnd } of pipes.values()) closeSync(writeEnd);
  }
}

interface Pipe {
  readonly readEnd: number;
  readonly writeEnd: number;
}

/** Node has no pipe(2), so these are named pipes whose names are removed at once. */
function openPipes(fds: readonly number[]): Map<number, Pipe> {
  const opened: number[] = [];
  const open = (path: string, access: number) => {
    const fd = openSync(path, access | constants.O_NONBLOCK);
    opened.push(fd);
    return fd;
  };
  let folder: string | undefined;
  try {
    folder = mkdtempSync(join(load("node:os").tmpdir(), "gpu-pipes-"));
    const pathOf = (fd: number) => `${folder}/${fd}`;
    load("node:child_process").spawnSync("mkfifo", fds.map(pathOf), { stdio: "ignore" });
    const pipeAt = (path: string) => ({
      readEnd: open(path, constants.O_RDONLY),
      writeEnd: open(path, constants.O_WRONLY),
    });
    return new Map(fds.map((fd) => [fd, pipeAt(pathOf(fd))]));
  } catch {
    for (const fd of opened) closeSync(fd);
    return new Map();
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
