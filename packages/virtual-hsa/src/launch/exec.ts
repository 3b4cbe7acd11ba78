/** Runs a host command so that each of its processes finds an emulated GPU. */

import { constants } from "node:os";
import { type CheckResults, FINDINGS_STATUS } from "@gpu/check/report";
import type { RuntimeSettings } from "../settings.ts";
import { checkOptionsOf, resultsOf } from "./checks.ts";
import { Command, type Exit } from "./command.ts";
import { environmentFor } from "./environment.ts";
import { type GpuProcess, isDoneWithin, Listener } from "./listener.ts";
import { checkArguments, type ExecOptions, gpuOptionsOf } from "./options.ts";

/** How a command ended. With checks, it has what they found in all of its processes. */
export interface ExecResult extends Partial<CheckResults> {
  /** A kernel's fault ends its process with a signal, as it does on hardware. `processes` has the report. */
  readonly kind: "exit" | "signal" | Interruption;
  /** What a shell would report, or 124 after a timeout and 130 after a cancellation. Findings turn 0 into 66. */
  readonly status: number;
  /** This is set for the kind `signal`. */
  readonly signal?: NodeJS.Signals;
  /** What was captured. The runtime's own reports are part of `stderr`. */
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  /** The processes that used the GPU, in the order of their starts. */
  readonly processes: readonly GpuProcess[];
}

const INTERRUPTED_STATUS = { timeout: 124, cancelled: 130 } as const;
type Interruption = keyof typeof INTERRUPTED_STATUS;

/** At the deadline each server says where its waves are, and ends its own process. It gets this long for that. */
const REPORTING_MS = 5000;
/** A timer that is set for longer than this fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Runs a program, a shell or a test driver to its end. `command` is looked for on `PATH` unless it has a slash.
 * However it ends is a result, and a {@link VirtualHsaError} means that it could not be started.
 */
export async function exec(
  command: string,
  args: readonly string[] = [],
  options: ExecOptions = {},
): Promise<ExecResult> {
  await checkArguments(command, args, options);
  const { emulate = true, env = process.env, timeoutMs = Number.POSITIVE_INFINITY, signal } = options;
  const checks = checkOptionsOf(options);
  const callbacks = new Callbacks();
  using listener = new Listener(callbacks.guard(options.onRecord) ?? (() => {}));

  const deadline = Date.now() + timeoutMs;
  const settings: RuntimeSettings = {
    ...gpuOptionsOf(options),
    ...checks,
    timeout: timeoutMs <= LONGEST_TIMER_MS ? { deadline, seconds: timeoutMs / 1000 } : undefined,
    reportSocket: listener.address,
  };
  using environment = emulate ? await environmentFor(settings, env) : undefined;
  await listener.listen();
  if (signal?.aborted)
    return { ...interrupted("cancelled"), stdout: Buffer.of(), stderr: Buffer.of(), processes: [] };
  using running = await Command.start(command, args, {
    ...options,
    env: environment?.variables ?? env,
    onOutput: callbacks.guard(options.onOutput),
    onSpawn: callbacks.guard(options.onSpawn),
  });

  using interruption = watchForInterruption(settings.timeout?.deadline, signal);
  const first = await Promise.race([running.exit, interruption.cause, callbacks.failed]);
  if (first === "timeout") await isDoneWithin(REPORTING_MS, listener.allEnded());
  if (typeof first === "string") running.kill();
  const exit = await running.exit;
  const processes = await listener.finish();
  const output = await running.output();
  callbacks.rethrow();

  // A server may meet the deadline, and end the command, before our own timer fires. It ends a process that has
  // deadlocked in the same way, but then a shell or a test driver goes on, and has a status of its own.
  const timedOut =
    processes.some(({ failure }) => failure?.kind === "timeout") &&
    (Date.now() >= deadline || exit.code === INTERRUPTED_STATUS.timeout);
  const cause = first === "cancelled" || first === "timeout" ? first : timedOut && "timeout";
  const ending = cause ? interrupted(cause) : endingOf(exit);
  const results = checks && resultsOf(processes, checks);
  const status = ending.status === 0 && results?.findings.length ? FINDINGS_STATUS : ending.status;
  return { ...ending, status, ...output, ...results, processes };
}

function interrupted(kind: Interruption) {
  return { kind, status: INTERRUPTED_STATUS[kind] };
}

function endingOf({ code, signal }: Exit): Pick<ExecResult, "kind" | "status" | "signal"> {
  return signal
    ? { kind: "signal", status: 128 + constants.signals[signal], signal }
    : { kind: "exit", status: code ?? 0 };
}

function watchForInterruption(deadline: number | undefined, signal: AbortSignal | undefined) {
  let timer: NodeJS.Timeout | undefined;
  let cancel = () => {};
  const cause = new Promise<Interruption>((resolve) => {
    if (deadline !== undefined) timer = setTimeout(resolve, Math.max(deadline - Date.now(), 0), "timeout");
    cancel = () => resolve("cancelled");
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
  });
  return {
    cause,
    [Symbol.dispose]() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    },
  };
}

/** The caller's functions run in event handlers, where an exception would end the whole of this process. */
class Callbacks {
  readonly #errors: unknown[] = [];
  #fail = () => {};
  readonly failed = new Promise<"callback-failed">((resolve) => {
    this.#fail = () => resolve("callback-failed");
  });

  guard<Args extends unknown[]>(callback: ((...args: Args) => void) | undefined) {
    if (!callback) return undefined;
    return (...args: Args): void => {
      try {
        if (this.#errors.length === 0) callback(...args);
      } catch (error) {
        this.#errors.push(error);
        this.#fail();
      }
    };
  }

  rethrow(): void {
    if (this.#errors.length > 0) throw this.#errors[0];
  }
}
