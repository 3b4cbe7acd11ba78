import type { PendingCall } from "@gpu/rpc";
import type { Ending, Libc } from "@gpu/rpc/libc";
import type { Fault } from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import type { Interruption } from "./interruption.ts";
import { ended, exited, type Outcome } from "./outcome.ts";

/** Once a run has been interrupted, a reader that takes nothing for this long is given up on. */
const PATIENCE_MS = 1000;
const CLOSED_PIPE_CODES = ["EPIPE", "ECONNRESET", "ERR_STREAM_DESTROYED"];

export function outcomeOfEnding(ending: Ending): Outcome {
  if (ending.kind === "exit") return exited(ending.status);
  if (ending.kind === "abort") return ended("abort", "the program called abort");
  const { code = "", message } = ending.error as NodeJS.ErrnoException;
  if (CLOSED_PIPE_CODES.includes(code))
    return ended("pipe-closed", `the reader of ${ending.stream} has gone`);
  throw new LoaderError("OUTPUT_FAILED", `cannot write to ${ending.stream}: ${message}`, {
    cause: ending.error,
  });
}

export function outcomeOfFault({ kind, message }: Fault): Outcome {
  return ended(kind === "trap" ? "trap" : "memory-fault", message);
}

/** Says how many calls of each kind were in progress, and whose move it was. */
export function describePending(calls: readonly PendingCall[], nameOf: (opcode: number) => string): string {
  const counts = new Map<string, number>();
  for (const { opcode, waitingFor } of calls) {
    const kind = `${nameOf(opcode)} (waiting for the ${waitingFor})`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const kinds = [...counts].map(([kind, count]) => `${count} x ${kind}`);
  return kinds.length > 0 ? `pending host calls: ${kinds.join(", ")}` : "no host call was pending";
}

/** Writes out what the program printed. Returns false if it gave up, which takes an interruption and a stuck reader. */
export async function drainOutput(libc: Libc, interruption: Interruption): Promise<boolean> {
  let done = false;
  const flushed = libc.flush().then(() => {
    done = true;
  });
  await interruption.during(flushed);
  for (let before = -1; !done && libc.progress > before; ) {
    before = libc.progress;
    let timer: NodeJS.Timeout | undefined;
    const patience = new Promise((resolve) => {
      timer = setTimeout(resolve, PATIENCE_MS);
    });
    await Promise.race([flushed, patience]);
    clearTimeout(timer);
  }
  return done;
}
