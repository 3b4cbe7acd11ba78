/** The compute units' side of a dispatch, for a test or the emulator to play. */
import { layouts } from "@gpu/hsa-ffi";
import * as controls from "./controls.ts";
import { gpuMemory } from "./memory.ts";

/** The values are from `enum queue_error` in driver/kfd.h. */
const QUEUE_ERRORS = {
  "aperture violation": 0x2000_0000,
  "illegal instruction": 0x4000_0000,
  trap: 0x8000_0000,
};

export class Dispatch {
  readonly gpu: number;
  readonly packetAddress: bigint;
  readonly queueAddress: bigint;
  /** The packet's index in its queue, counted from the queue's creation. */
  readonly index: bigint;
  /** The memory that the runtime set aside for the waves' stacks, and the register that divides it. */
  readonly scratch: { readonly address: bigint; readonly size: number; readonly tmpringSize: number };
  readonly #id: bigint;

  /** The next dispatch that reaches the compute units, if one does in time. */
  static take(timeoutMs: number): Dispatch | undefined {
    const words = new BigUint64Array(8);
    return controls.takeDispatch(words, timeoutMs) ? new Dispatch(words) : undefined;
  }

  private constructor(words: BigUint64Array) {
    const [id = 0n, gpu, packet = 0n, queue = 0n, index = 0n, scratch = 0n, scratchSize, tmpringSize] = words;
    this.#id = id;
    this.gpu = Number(gpu);
    this.packetAddress = packet;
    this.queueAddress = queue;
    this.index = index;
    this.scratch = { address: scratch, size: Number(scratchSize), tmpringSize: Number(tmpringSize) };
  }

  get packet() {
    const { size, offsets } = layouts.hsa_kernel_dispatch_packet_t;
    const bytes = gpuMemory(this.gpu, this.packetAddress, size);
    return {
      header: bytes.readUInt16LE(offsets.header),
      dimensions: bytes.readUInt16LE(offsets.setup),
      workgroupSize: [0, 2, 4].map((step) => bytes.readUInt16LE(offsets.workgroup_size_x + step)),
      gridSize: [0, 4, 8].map((step) => bytes.readUInt32LE(offsets.grid_size_x + step)),
      privateSegmentSize: bytes.readUInt32LE(offsets.private_segment_size),
      groupSegmentSize: bytes.readUInt32LE(offsets.group_segment_size),
      kernelObject: bytes.readBigUInt64LE(offsets.kernel_object),
      kernargAddress: bytes.readBigUInt64LE(offsets.kernarg_address),
    };
  }

  /** A dispatch runs until it has ended, or its queue has been destroyed. */
  get isRunning(): boolean {
    return controls.isRunning(this.#id);
  }

  finish(): void {
    controls.endDispatch(this.#id, 0);
  }

  raise(exception: keyof typeof QUEUE_ERRORS): void {
    controls.endDispatch(this.#id, QUEUE_ERRORS[exception]);
  }

  /** Raises a page fault. As on hardware, the dispatch then never ends. */
  fault(address: bigint): void {
    controls.raiseFault(this.#id, address);
  }
}
