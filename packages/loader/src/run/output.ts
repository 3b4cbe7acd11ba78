/** Sees that what a program wrote reaches its readers, and that a run tells of any that did not. */

import { escapeText } from "@gpu/codeobject";
import type { Ending, Libc } from "@gpu/rpc/libc";
import { LoaderError } from "../errors.ts";
import { warn } from "../options.ts";
import { ended, type Outcome } from "../outcome.ts";
import { type Interruption, within } from "./interruption.ts";

/** Once a run has been interrupted, a reader that takes nothing for this long is given up on. */
const STUCK_READER_MS = 1000;
const CLOSED_PIPE_CODES = ["EPIPE", "ECONNRESET", "ERR_STREAM_DESTROYED"];

/** Writes out what the program wrote. Losing some of that outweighs a normal exit, but no other outcome. */
export async function settleOutput(
  outcome: Outcome,
  libc: Libc,
  interruption: Interruption,
): Promise<Outcome> {
  const isDrained = await drain(libc, interruption);
  const lost = takeLostWrites(libc);
  if (outcome.kind !== "exit") return withLines(outcome, lost);
  if (lost.length > 0) throw new LoaderError("OUTPUT_FAILED", lost.join("\n  "));
  const { ending } = libc;
  const { cause } = interruption;
  if (ending?.kind === "output-failed") return outcomeOfFailedOutput(ending);
  return isDrained || !cause
    ? outcome
    : ended(cause.kind, `${cause.text} while the output waited for its reader`);
}

/** Writes out what the program wrote before `error` ended its run, and returns the error to throw. */
export async function salvageOutput(
  error: unknown,
  libc: Libc,
  interruption: Interruption,
): Promise<unknown> {
  await drain(libc, interruption);
  const lost = takeLostWrites(libc);
  if (lost.length === 0) return error;
  if (!(error instanceof LoaderError)) {
    // A handler's own error is not ours to reword.
    warn("GPU_WRITE_LOST", lost.join("\n"));
    return error;
  }
  const { code, message, cause, outcome } = error;
  const details = { cause, ...(outcome && { outcome: withLines(outcome, lost) }) };
  return new LoaderError(code, [message, ...lost].join("\n  "), details);
}

/** Returns false if it gave up, which takes an interruption and a stuck reader. */
async function drain(libc: Libc, interruption: Interruption): Promise<boolean> {
  const flushed = libc.flush().then(() => true);
  let isDone = await interruption.during(flushed);
  for (let before = -1; !isDone && libc.progress > before; ) {
    before = libc.progress;
    isDone = await within(STUCK_READER_MS, flushed);
  }
  return isDone === true;
}

/** A reader that has gone is an outcome, as SIGPIPE is for a host program. Any other failure is thrown. */
export function outcomeOfFailedOutput({
  stream,
  error,
}: Extract<Ending, { kind: "output-failed" }>): Outcome {
  const { code = "" } = Object(error) as Partial<NodeJS.ErrnoException>;
  if (CLOSED_PIPE_CODES.includes(code)) return ended("pipe-closed", `the reader of ${stream} has gone`);
  throw new LoaderError("OUTPUT_FAILED", cannotWrite(stream, error), { cause: error });
}

/** Describes the writes to files that were answered as successes, failed later, and that the program never heard of. */
function takeLostWrites(libc: Libc): string[] {
  return libc.takeLostWrites().map(({ path, error }) => cannotWrite(escapeText(path), error));
}

function cannotWrite(target: string, error: unknown): string {
  return `cannot write to ${target}: ${Object(error).message ?? error}`;
}

function withLines(outcome: Outcome, lines: readonly string[]): Outcome {
  return lines.length === 0 ? outcome : { ...outcome, message: [outcome.message, ...lines].join("\n  ") };
}
