/** The loop at the heart of a run: it serves a kernel's host calls, and watches for the kernel's end. */

import type { Server } from "@gpu/rpc";
import type { Fault, Launch, Stall } from "../device/device.ts";

/** The event loop goes no longer than this without a turn. */
export const SLICE_MS = 4;
/** Asking the driver delays a host call that arrives meanwhile, so it is asked only after this long without one. */
const CALL_GAP_MS = 0.05;
/** After this long with nothing to do, spinning gives way to sleeping. */
const IDLE_MS = 20;
const LONGEST_SLEEP_MS = 8;
/** A look at the clock takes longer than a scan of a few ports, so this many scans come between two. */
const SCANS = 128;

export type Service = Pick<Server, "pollUntilBusy" | "waitingForHost" | "pending" | "setLanes">;

export interface DriveOptions {
  readonly server?: Service | undefined;
  readonly lockStep?: boolean | undefined;
  shouldStop(): boolean;
  /** Hears that the waves get nowhere, though they wait for no host call. */
  onStall?(stall: Stall): void;
}

export type DriveResult = "finished" | "stopped" | Fault;

/**
 * `stepping`: the kernel advances only while it is polled. Every launch starts so, to be polled at once.
 * `running`: the kernel goes on by itself, and the ports get nearly all of our time.
 * `draining`: the kernel has ended, but a call's last packet can outlast it.
 */
type State = "stepping" | "running" | "draining";

/** `again` keeps the thread, and `yield` gives the event loop a turn first. */
type Next = "again" | "yield" | DriveResult;

/** The event loop is next owed a turn at this time. Launches share it, so a stream of short ones cannot starve the loop. */
let sliceEnd = 0;

/** Serves a kernel's host calls until it ends, or until `shouldStop`. The caller abandons it then. */
export async function drive(launch: Launch, options: DriveOptions): Promise<DriveResult> {
  const poller = new Poller(launch, options);
  for (;;) {
    const result = poller.spin();
    if (result !== "yield") return result;
    const sleep = poller.sleepMs();
    await new Promise((resolve) => (sleep > 0 ? setTimeout(resolve, sleep) : setImmediate(resolve)));
    sliceEnd = performance.now() + SLICE_MS;
  }
}

/** A host call's round trip passes through `spin`, so the methods that it calls make no objects or closures. */
class Poller {
  readonly #launch: Launch;
  readonly #options: DriveOptions;
  #state: State = "stepping";
  /** The time after the latest scan. */
  #now = performance.now();
  /** When a port last had a turn, and when that or a step of the kernel last happened. */
  #lastCall = Number.NEGATIVE_INFINITY;
  #lastWork = this.#now;
  #lastStall = this.#now;

  constructor(launch: Launch, options: DriveOptions) {
    this.#launch = launch;
    this.#options = options;
  }

  /** Works until the kernel is over, or the event loop needs a turn. */
  spin(): Exclude<Next, "again"> {
    while (!this.#options.shouldStop()) {
      const state = this.#state;
      const next = state === "running" ? this.#serve() : state === "stepping" ? this.#step() : this.#drain();
      if (next !== "again") return next;
    }
    return "stopped";
  }

  /** Grows with the idle time, so that it adds only a few percent to the wait for any call. */
  sleepMs(): number {
    const idle = performance.now() - this.#lastWork;
    return idle < IDLE_MS ? 0 : Math.min(Math.ceil(idle / 64), LONGEST_SLEEP_MS);
  }

  #step(): Next {
    const wasBusy = this.#scan(1);
    return this.#pollKernel(wasBusy);
  }

  #serve(): Next {
    const wasBusy = this.#scan(SCANS);
    const callsAreFlowing = this.#now - this.#lastCall <= CALL_GAP_MS;
    return callsAreFlowing && !this.#owesTurn(wasBusy) ? "again" : this.#pollKernel(wasBusy);
  }

  /** Only a scan that comes after the kernel's end, and finds nothing, can be the last. */
  #drain(): Next {
    if (!this.#options.server) return "finished";
    const wasBusy = this.#scan(1);
    if (this.#waitsForHost()) return "yield";
    if (!wasBusy) return "finished";
    return this.#now > sliceEnd ? "yield" : "again";
  }

  /** Returns whether any port had a turn. */
  #scan(times: number): boolean {
    const turns = this.#options.server?.pollUntilBusy(times) ?? 0;
    const now = performance.now();
    this.#now = now;
    if (turns === 0) return false;
    this.#lastCall = now;
    this.#lastWork = now;
    return true;
  }

  #pollKernel(wasBusy: boolean): Next {
    // A wave that has called `exit` or `abort` must stay where it is.
    if (wasBusy && this.#options.shouldStop()) return "stopped";
    if (this.#options.lockStep && this.#waitsForHost()) return "yield";

    const owesTurn = this.#owesTurn(wasBusy);
    const status = this.#launch.poll();
    if (typeof status === "object") return status;
    if (status === "stepping") this.#lastWork = this.#now;
    const stall = this.#launch.takeStall?.();
    if (stall) this.#reportStall(stall);
    this.#state = status === "finished" ? "draining" : status;
    return owesTurn ? "yield" : "again";
  }

  /** Waves that wait for an answer look stalled too. So a stall counts only if no call was in progress since the last. */
  #reportStall(stall: Stall): void {
    const wasUndisturbed = this.#lastCall < this.#lastStall && !this.#waitsForHost();
    this.#lastStall = this.#now;
    if (wasUndisturbed) this.#options.onStall?.(stall);
  }

  /** The event loop gets a turn when the slice is over, when only it can advance a call, and when we are idle. */
  #owesTurn(wasBusy: boolean): boolean {
    const now = this.#now;
    return now > sliceEnd || (!wasBusy && this.#waitsForHost()) || now - this.#lastWork > IDLE_MS;
  }

  #waitsForHost(): boolean {
    return (this.#options.server?.waitingForHost ?? 0) > 0;
  }
}
