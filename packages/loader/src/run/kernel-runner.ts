/** Sees one kernel at a time from its launch to its end. */

import { RpcError } from "@gpu/rpc";
import type { Libc } from "@gpu/rpc/libc";
import type { Launch, Stall } from "../device/device.ts";
import type { RunObserver } from "../observe/events.ts";
import { ended, type Outcome } from "../outcome.ts";
import { drive } from "./drive.ts";
import { Endings, type EndingsContext } from "./endings.ts";
import type { Interruption } from "./interruption.ts";
import type { Step } from "./plan.ts";

export interface LaunchContext extends EndingsContext {
  readonly libc: Libc;
  readonly isSelfContained: boolean;
  readonly observer: RunObserver | undefined;
  readonly onNotice: ((message: string) => void) | undefined;
}

export class KernelRunner {
  /** This is the symbol of the latest kernel that started, until it has simply returned. */
  unfinishedKernel: string | undefined;
  readonly #context: LaunchContext;

  constructor(context: LaunchContext) {
    this.#context = context;
  }

  /** Returns nothing if the kernel finished and the program may go on. */
  async run({ kernel, grid, args }: Step, interruption: Interruption): Promise<Outcome | undefined> {
    if (interruption.cause) return ended(interruption.cause.kind, interruption.cause.text);
    const { program, libc, connection, observer, isSelfContained, onNotice } = this.#context;
    const { device } = program;
    const server = connection?.server;

    let deadlock: Stall | undefined;
    let hasReportedStall = false;
    const onStall = (stall: Stall) => {
      if (stall.isCertain && isSelfContained) deadlock = stall;
      else if (!hasReportedStall) onNotice?.(describeStall(stall));
      hasReportedStall = true;
    };
    // Closing a device frees the buffer that the server reads, so that stops the loop too.
    const shouldStop = () =>
      libc.ending !== undefined ||
      interruption.cause !== undefined ||
      deadlock !== undefined ||
      device.isClosed;

    server?.setLanes(kernel.waveSize);
    const start = observer?.onKernel ? performance.now() : 0;
    const launch = kernel.launch(grid, args());
    this.unfinishedKernel = kernel.name;
    let isRunning = true;
    try {
      const result = await drive(launch, { server, lockStep: device.info.lockStep, shouldStop, onStall });
      isRunning = result === "stopped";
      device.assertOpen();
      if (result === "finished" && !libc.ending) {
        this.unfinishedKernel = undefined;
        return undefined;
      }
      const endings = new Endings(this.#context, kernel.name, launch);
      if (libc.ending) return await endings.byLibc(libc.ending);
      if (typeof result === "object") return endings.byFault(result);
      if (deadlock) return endings.byDeadlock(deadlock);
      return interruption.cause && (await endings.byInterruption(interruption.cause));
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      throw await new Endings(this.#context, kernel.name, launch).protocolError(error);
    } finally {
      const end = observer?.onKernel ? performance.now() : 0;
      if (isRunning && !abandon(launch)) program.resources.leak();
      observer?.onKernel?.({ name: kernel.name, grid, start, end });
    }
  }
}

function describeStall({ lines, isCertain }: Stall): string {
  const why = isCertain ? ["the kernel is left running, in case the host writes to its memory"] : [];
  return [...lines, ...why].join("\n  ");
}

/** Returns whether the waves are known to have stopped. */
function abandon(launch: Launch): boolean {
  try {
    return launch.abandon();
  } catch {
    // Whatever ended the run says more than a failure to stop it, and the next use of the device will fail too.
    return false;
  }
}
