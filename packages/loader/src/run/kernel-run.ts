/** One launch of a session, from its start to its end. */

import { RpcError } from "@gpu/rpc";
import type { Libc } from "@gpu/rpc/libc";
import type { Launch, Stall } from "../device/device.ts";
import type { RunObserver } from "../observe/events.ts";
import type { Outcome } from "../outcome.ts";
import type { DriveOptions, DriveResult, Service } from "./drive.ts";
import { Endings, type EndingsContext } from "./endings.ts";
import type { InterruptCause, Interruption } from "./interruption.ts";
import type { Step } from "./plan.ts";

export interface LaunchContext extends EndingsContext {
  readonly libc: Libc;
  /** Serves the connection and ROCm's host calls, where the program has either. */
  readonly server: Service | undefined;
  readonly isSelfContained: boolean;
  readonly observer: RunObserver | undefined;
  readonly onNotice: ((message: string) => void) | undefined;
}

/** Making one launches the kernel. Pass it to `drive`, and call `close` however that ends. */
export class KernelRun implements DriveOptions {
  readonly launch: Launch;
  readonly server: Service | undefined;
  readonly lockStep: boolean | undefined;

  readonly #context: LaunchContext;
  readonly #step: Step;
  readonly #interruption: Interruption;
  readonly #start: number;
  #isRunning = true;
  #deadlock: Stall | undefined;
  #hasReportedStall = false;

  constructor(context: LaunchContext, step: Step, interruption: Interruption) {
    this.#context = context;
    this.#step = step;
    this.#interruption = interruption;
    this.server = context.server;
    this.lockStep = context.program.device.info.lockStep;
    this.server?.setLanes(step.kernel.waveSize);
    this.#start = context.observer?.onKernel ? performance.now() : 0;
    this.launch = step.kernel.launch(step.grid, step.args(), context.rocm?.hidden);
  }

  shouldStop(): boolean {
    const { libc, program } = this.#context;
    return (
      libc.ending !== undefined ||
      this.#interruption.cause !== undefined ||
      this.#deadlock !== undefined ||
      // Closing a device frees the buffer that the server reads.
      program.device.isClosed
    );
  }

  onStall(stall: Stall): void {
    const { isSelfContained, onNotice } = this.#context;
    if (stall.isCertain && isSelfContained) this.#deadlock = stall;
    else if (!this.#hasReportedStall) {
      const why = stall.isCertain
        ? ["the kernel is left running, in case the host writes to its memory"]
        : [];
      onNotice?.([...stall.lines, ...why].join("\n  "));
    }
    this.#hasReportedStall = true;
  }

  /** Returns nothing if the kernel simply returned, and the program may go on. */
  outcomeOf(result: DriveResult): Promise<Outcome> | Outcome | undefined {
    const { libc, program, rocm } = this.#context;
    this.#isRunning = result === "stopped";
    program.device.assertOpen();
    rocm?.collectOutput();
    if (libc.ending) return this.#endings().byLibc(libc.ending);
    if (result === "finished") return undefined;
    if (result !== "stopped") return this.#endings().byFault(result);
    if (this.#deadlock) return this.#endings().byDeadlock(this.#deadlock);
    return this.#endings().byInterruption(this.#interruption.cause as InterruptCause);
  }

  /** Returns the error to throw in place of one that came out of `drive`. */
  async explain(error: unknown): Promise<unknown> {
    return error instanceof RpcError ? this.#endings().protocolError(error) : error;
  }

  /** Abandons the kernel if it is still running. Its memory is never freed unless its waves are known to have stopped. */
  close(): void {
    const { program, observer } = this.#context;
    const { kernel, grid } = this.#step;
    const end = observer?.onKernel ? performance.now() : 0;
    if (this.#isRunning && !this.#abandon()) program.resources.leak();
    observer?.onKernel?.({ name: kernel.name, grid, start: this.#start, end });
  }

  #endings(): Endings {
    return new Endings(this.#context, this.#step.kernel.name, this.launch);
  }

  #abandon(): boolean {
    try {
      return this.launch.abandon();
    } catch {
      // Whatever ended the run says more than a failure to stop it, and the next use of the device will fail too.
      return false;
    }
  }
}
