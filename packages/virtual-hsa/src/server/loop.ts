/** The server's one loop: it runs the queues, answers calls between their steps, and sleeps when there is neither to do. */

import type { RuntimeSettings } from "../settings.ts";
import { now } from "./journal.ts";
import { receiveCall, sendReply } from "./link/call-socket.ts";
import { Poller } from "./link/linux.ts";
import { Descriptor, ServerState } from "./link/protocol.ts";
import { receive } from "./link/stream.ts";
import { Activity } from "./queues/queue.ts";
import type { Runtime } from "./runtime.ts";

/**
 * A queue may wait for memory that is written without a word to the server, so it is looked at again after a rest. That
 * lasts this share of the time that it has waited, within these milliseconds.
 */
const Rest = { share: 1 / 8, least: 0.02, most: 10 } as const;
/** Node's event loop, which brings news of the workers, gets a turn after this many milliseconds. */
const EVENT_LOOP_PERIOD = 50;

/** Serves until one of the two has gone, and returns which. `launcher` is a socket that is never written to. */
export async function serve(
  runtime: Runtime,
  launcher: number | undefined,
  timeout: RuntimeSettings["timeout"],
): Promise<"program" | "launcher"> {
  const { signals } = runtime;
  const poller = new Poller([Descriptor.calls, Descriptor.doorbell, launcher ?? -1]);
  const rings = new Uint8Array(8);
  let deadline = timeout ? now() + timeout.deadline - Date.now() : Number.POSITIVE_INFINITY;
  let lastBusy = now();
  let lastTurn = lastBusy;

  /** Returns whether any descriptor is ready. `changes` is the library's count from before the queues' last turn. */
  function sleep(isWaiting: boolean, changes: number, time: number): boolean {
    const rest = Math.min(Math.max((time - lastBusy) * Rest.share, Rest.least), Rest.most);
    const limit = Math.min(isWaiting ? rest : Number.POSITIVE_INFINITY, Math.max(deadline - time, 0));
    // The library counts a change and then reads the state, so one of us sees what the other has done.
    signals.serverState = isWaiting ? ServerState.blocked : ServerState.idle;
    const isReady = poller.wait(signals.changes === changes ? limit : 0);
    signals.serverState = ServerState.awake;
    return isReady;
  }

  for (;;) {
    const { changes } = signals;
    const activity = runtime.advance();
    if (runtime.isReporting) await runtime.finishReports();

    const time = now();
    if (activity !== Activity.waiting) lastBusy = time;
    if (timeout && time >= deadline) {
      deadline = Number.POSITIVE_INFINITY;
      await runtime.timeOut(timeout.seconds);
    }
    if (time - lastTurn >= EVENT_LOOP_PERIOD) {
      await new Promise(setImmediate);
      lastTurn = time;
    }

    const isReady =
      activity === Activity.busy ? poller.wait(0) : sleep(activity === Activity.waiting, changes, time);
    if (activity === Activity.idle) lastBusy = now();
    if (!isReady) continue;
    if (launcher !== undefined && poller.isReady(launcher)) return "launcher";
    if (poller.isReady(Descriptor.doorbell)) receive(Descriptor.doorbell, rings);
    if (poller.isReady(Descriptor.calls)) {
      const call = receiveCall();
      if (!call) return "program";
      const { status, output } = runtime.answer(call);
      sendReply(status, output);
    }
  }
}
