import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, readSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Child } from "./child.ts";
import type { Rig } from "./rig.ts";

const TICK_MS = 10;

/** Makes a named pipe. Node's own "pipes" are sockets, which a shell never gives a program. */
export function namedPipe(rig: Rig, name: string): string {
  execFileSync("mkfifo", [rig.path(name)]);
  return rig.path(name);
}

/** `gpu load` with its stdout in a real pipe, which is read only when the case says so. */
export class Piped {
  readonly child: Child;
  /** All that has been read. */
  text = "";
  #reader: number | undefined;

  constructor(rig: Rig, args: readonly string[]) {
    const path = namedPipe(rig, "stdout");
    this.#reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const writer = openSync(path, "w");
    this.child = rig.load(args, { stdout: writer });
    closeSync(writer);
    rig.defer(() => this.close());
  }

  /** Reads at this rate until the pipe ends, or until `isEnough`. */
  async read(bytesPerSecond: number, isEnough = () => false): Promise<void> {
    const chunk = Buffer.alloc(Math.ceil((bytesPerSecond * TICK_MS) / 1000));
    while (this.#reader !== undefined && !isEnough()) {
      try {
        const count = readSync(this.#reader, chunk);
        if (count === 0) return;
        this.text += chunk.toString("latin1", 0, count);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      }
      await sleep(TICK_MS);
    }
  }

  /** Reads to the end, while it waits for the process. */
  async finish(bytesPerSecond: number, ...expected: Parameters<Child["expect"]>): Promise<void> {
    await Promise.all([this.read(bytesPerSecond), this.child.expect(...expected)]);
  }

  close(): void {
    if (this.#reader !== undefined) closeSync(this.#reader);
    this.#reader = undefined;
  }
}
