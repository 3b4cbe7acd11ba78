import { writeSync } from "node:fs";

/** Keeps our own failures apart from a program's, as `env` and `timeout` do. */
export const OWN_ERROR_STATUS = 125;

const STUCK_AFTER_MS = 1000;

/** A mistake on the command line. */
export class UsageError extends Error {
  readonly code = "USAGE";
}

/** One message of our own, on stderr. */
export function report(message: string): void {
  writeNow(2, `gpu: ${message}\n`);
}

/** An error with a `code` was foreseen, and its message says enough. Any other comes with its stack. */
export function reportError(error: unknown): void {
  const { code, message, stack } = Object(error) as NodeJS.ErrnoException;
  report(typeof code === "string" ? message : (stack ?? String(error)));
}

/** Writes before it returns, since the process may exit next. It gives up on a reader that is stuck or gone. */
export function writeNow(fd: 1 | 2, text: string): void {
  const bytes = Buffer.from(text);
  const deadline = Date.now() + STUCK_AFTER_MS;
  for (let done = 0; done < bytes.length; ) {
    try {
      done += writeSync(fd, bytes, done);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN" || Date.now() > deadline) return;
    }
  }
}
