// This runs with no ROCm, so it uses what needs no runtime. It is also the script of its own callback thread.
import assert from "node:assert/strict";
import { isMainThread } from "node:worker_threads";
import {
  barrierPacket,
  constants,
  dispatchPacket,
  HsaError,
  hostAddressOf,
  Library,
  layouts,
  memoryType,
  Runtime,
  viewMemory,
} from "@gpu/hsa-ffi";
import { CallbackThread, serveCallbacks } from "@gpu/hsa-ffi/callback-thread";

if (isMainThread) {
  assert.throws(
    () => new Runtime({ library: Library.open("./absent.so"), catchFaults: true }),
    (error) => error instanceof HsaError && error.code === "NO_LIBRARY",
  );

  const packet = dispatchPacket({
    kernelObject: 0x1000n,
    kernargAddress: 0n,
    dimensions: 1,
    workgroupSize: [64, 1, 1],
    gridSize: [128, 1, 1],
    privateSegmentSize: 0,
    groupSegmentSize: 0,
  });
  const { size, offsets } = layouts.hsa_kernel_dispatch_packet_t;
  assert.deepEqual([packet.length, packet[offsets.grid_size_x]], [size, 128]);
  assert.equal(barrierPacket([])[0], constants.HSA_PACKET_TYPE_BARRIER_AND);
  assert.equal(memoryType(true, constants.HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED), "device");

  const bytes = new Uint8Array(4096).fill(7);
  assert.equal(viewMemory(hostAddressOf(bytes), 4)[3], 7);

  const thread = new CallbackThread<number, string>(new URL(import.meta.url), 21, assert.fail);
  assert.equal(thread.greeting, 42);
  thread.flush();
} else {
  serveCallbacks<number, number, string>((data) => 2 * data);
}
