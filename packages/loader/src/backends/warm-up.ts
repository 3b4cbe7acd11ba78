import { type Heap, WarmUp } from "@gpu/rpc/libc";
import { ArenaHeap } from "../device/arena-heap.ts";
import { type Allocation, addressAt } from "../device/device.ts";
import { WatchedHeap } from "../observe/watched-heap.ts";

/** A process needs only one, and keeps it for as long as it wants the compiled code. */
let warmUp: WarmUp | undefined;

/**
 * Waits for a driver to start, and serves pretend host calls meanwhile, so that the JIT has compiled the server before
 * the program needs it. It stops as soon as the driver is ready.
 */
export async function warmUpDuring(starting: Promise<void> | undefined): Promise<void> {
  if (!starting) return;
  let started = false;
  const stop = () => {
    started = true;
  };
  starting.then(stop, stop);

  warmUp ??= new WarmUp(pretendHeap);
  while (!started && warmUp.step()) await new Promise(setImmediate);
  await starting;
}

function pretendHeap(): Heap {
  // Nothing touches a heap's blocks on the host, so they need no memory behind them.
  const arena = (size: number): Allocation => ({
    address: addressAt(0x7f00_1200_0000n),
    size,
    kind: "device",
    [Symbol.dispose]() {},
  });
  return new WatchedHeap(new ArenaHeap(arena), () => {});
}
