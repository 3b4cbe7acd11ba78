import type { Server } from "@gpu/rpc";
import type { Fault, Launch, LaunchStatus } from "../device/device.ts";

/** The longest that the event loop goes without a turn. */
const SLICE_MS = 4;
/** Asking the driver delays a host call that arrives meanwhile, so it waits for a lull. */
const LULL_MS = 0.05;
/** After this long with no host call, polling gives way to sleeping. */
const QUIET_MS = 20;
const LONGEST_SLEEP_MS = 8;
/** Scans between looks at the clock, which takes longer than a scan of a few ports. */
const SCANS = 128;

export type Service = Pick<Server, "pollUntilBusy" | "waitingForHost" | "pending" | "setLanes">;

export interface DriveOptions {
  readonly server?: Service | undefined;
  readonly lockStep?: boolean | undefined;
  readonly shouldStop: () => boolean;
}

export type DriveResult = "finished" | "stopped" | Fault;

/** When the event loop is next owed a turn. All launches share it, so a stream of short ones cannot starve the loop. */
let sliceEnd = 0;

/** Serves a kernel's host calls until it ends, or until `shouldStop`. The caller abandons it then. */
export async function drive(launch: Launch, options: DriveOptions): Promise<DriveResult> {
  const poller = new Poller(launch, options);
  for (;;) {
    const result = poller.spin();
    if (result) return result;
    const sleep = poller.sleepMs();
    await new Promise((resolve) => (sleep > 0 ? setTimeout(resolve, sleep) : setImmediate(resolve)));
    sliceEnd = performance.now() + SLICE_MS;
  }
}

class Poller {
  readonly #launch: Launch;
  readonly #options: DriveOptions;
  #status: LaunchStatus = "stepping";
  #lastActive = performance.now();
  #lastCall = Number.NEGATIVE_INFINITY;

  constructor(launch: Launch, options: DriveOptions) {
    this.#launch = launch;
    this.#options = options;
  }

  /** Polls for one slice. Returns nothing if the kernel is to go on. */
  spin(): DriveResult | undefined {
    const { server, lockStep, shouldStop } = this.#options;
    for (;;) {
      if (shouldStop()) return "stopped";
      // A call's last packet can outlast its kernel, so only a scan that comes after the end can be the last.
      const wasFinished = this.#status === "finished";
      const turns = server ? server.pollUntilBusy(this.#status === "running" ? SCANS : 1) : 0;
      const waitsForHost = server !== undefined && server.waitingForHost > 0;
      const now = performance.now();
      if (turns > 0) {
        this.#lastCall = now;
        this.#lastActive = now;
      } else if (wasFinished && !waitsForHost) {
        return "finished";
      }
      if (waitsForHost && (lockStep || wasFinished)) return undefined;

      const mustYield = now > sliceEnd || (turns === 0 && waitsForHost) || now - this.#lastActive > QUIET_MS;
      const shouldAsk = this.#status === "stepping" || mustYield || now - this.#lastCall > LULL_MS;
      if (shouldAsk && !wasFinished && !(turns > 0 && shouldStop())) {
        const status = this.#launch.poll();
        if (typeof status === "object") return status;
        if (status === "stepping") this.#lastActive = now;
        this.#status = status;
        if (status === "finished" && !server && !mustYield) return status;
        if (status === "finished" && !mustYield) continue;
      }
      if (mustYield) return undefined;
    }
  }

  /** Grows with the quiet, so that it adds only a few percent to the wait for any call. */
  sleepMs(): number {
    const quiet = performance.now() - this.#lastActive;
    return quiet < QUIET_MS ? 0 : Math.min(Math.ceil(quiet / 64), LONGEST_SLEEP_MS);
  }
}
