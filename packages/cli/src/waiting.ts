// Waits for pipes and terminals, which may be slow or may never move again.
import { signalStatus } from "./signals.ts";

const TIMEOUT_STATUS = 124;
const STUCK_AFTER_MS = 1000;

let timeout: { readonly seconds: number; readonly endsAt: number } | undefined;

/** Once `seconds` have passed, what is stuck is given up on, as it is after a signal. */
export function startTimeout(seconds: number): void {
  timeout = { seconds, endsAt: performance.now() + seconds * 1000 };
}

/** Ends a command that a signal or the timeout has found waiting. */
export class Interrupted extends Error {
  readonly status = signalStatus() ?? TIMEOUT_STATUS;

  constructor(activity: string) {
    super(`${signalStatus() ? "interrupted" : `timed out after ${timeout?.seconds} s`} while ${activity}`);
  }
}

/**
 * Waits for `work`, however slow it is. After a signal or the timeout, it returns false once `progress` has stood
 * still for a second.
 */
export async function waitUnlessStuck(work: Promise<unknown>, progress = () => 0): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const stuck = new Promise<false>((resolve) => {
    let before = progress();
    timer = setInterval(() => {
      const isInterrupted = signalStatus() !== undefined || performance.now() > (timeout?.endsAt ?? Infinity);
      if (isInterrupted && progress() === before) resolve(false);
      before = progress();
    }, STUCK_AFTER_MS);
  });
  return Promise.race([work.then(() => true), stuck]).finally(() => clearInterval(timer));
}
