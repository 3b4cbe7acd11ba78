import { bufferSize, protocols, Server } from "@gpu/rpc";
import { bytesSource, Libc, Rehearsal } from "@gpu/rpc/libc";
import { ArenaHeap } from "../device/arena-heap.ts";
import { type Allocation, addressAt } from "../device/device.ts";
import { WatchedHeap } from "../observe/watched-heap.ts";

const SHAPE = { protocol: protocols[22], ports: 64, lanes: 32 };
const ROUNDS_PER_SERVER = 4;

/** Several, so that the compiled code is not specialised to one. A process needs this only once. */
let serversLeft = 8;

/**
 * Waits for a driver to start, and serves pretend host calls meanwhile. That has the JIT compile the server before
 * the program needs it: a cold one takes twice as long over its first ten thousand calls.
 */
export async function warmUpDuring(starting: Promise<void> | undefined): Promise<void> {
  if (!starting) return;
  let started = false;
  const stop = () => {
    started = true;
  };
  starting.then(stop, stop);

  for (; !started && serversLeft > 0; serversLeft--) {
    using libc = pretendLibc();
    const buffer = new Uint8Array(bufferSize(SHAPE));
    const server = new Server(buffer, { ...SHAPE, handlers: libc.handlers, observer: undefined });
    const rehearsal = new Rehearsal(buffer, SHAPE, server);
    for (let round = 0; !started && round < ROUNDS_PER_SERVER; round++) {
      rehearsal.play();
      await new Promise(setImmediate);
    }
  }
  await starting;
}

function pretendLibc(): Libc {
  const discard = { write() {} };
  // Nothing touches a heap's blocks on the host, so they need no memory behind them.
  const arena = (size: number): Allocation => ({
    address: addressAt(0x7f00_1200_0000n),
    size,
    kind: "device",
    [Symbol.dispose]() {},
  });
  const heap = new WatchedHeap(new ArenaHeap(arena), () => {});
  return new Libc({ stdin: bytesSource(""), stdout: discard, stderr: discard, heap });
}
