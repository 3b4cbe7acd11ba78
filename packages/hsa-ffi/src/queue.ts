import type { Agent } from "./agent.ts";
import type { HsaError } from "./error.ts";
import { HSA_QUEUE_TYPE_MULTI } from "./generated/constants.ts";
import { amd_queue_t, hsa_queue_t } from "./generated/layouts.ts";
import type { Library } from "./library.ts";
import { queryBigInt, viewMemory } from "./native.ts";
import { Owner } from "./owner.ts";
import { PACKET_SIZE } from "./packets.ts";
import { QueueErrors } from "./queue-errors.ts";
import { waitBelow } from "./signal.ts";

/** This segment size makes the runtime find out what each dispatch needs. */
const ON_DEMAND = 0xffff_ffff;
/** The `header` and `setup` fields, which are published together. */
const HEADER_SIZE = 4;
/** What a GPU's firmware tells the runtime when a queue has done with its scratch memory. */
const SCRATCH_UNUSED = 512;
const RELEASE_TIMEOUT_MS = 1000;

/** An AQL queue that one thread submits to. Disposing destroys it, which stops the waves that it started. */
export class Queue extends Owner {
  readonly address: bigint;
  /** How many packets it holds. */
  readonly size: number;
  readonly #library: Library;
  readonly #errors: QueueErrors;
  readonly #ring: Uint8Array;
  readonly #ringWords: Uint32Array;
  readonly #doorbell: bigint;
  #stopped = false;
  #abandoned = false;

  /** `size` is a power of two within the agent's limits. */
  constructor(agent: Agent, size: number) {
    const hsa = agent.library.checked;
    const errors = new QueueErrors();
    const address = queryBigInt((out) =>
      hsa.hsa_queue_create(
        agent.handle,
        size,
        HSA_QUEUE_TYPE_MULTI,
        errors.callback,
        errors.tag,
        ON_DEMAND,
        ON_DEMAND,
        out,
      ),
    );
    super(() => {
      errors.close();
      if (!this.#abandoned) hsa.hsa_queue_destroy(address);
    });

    const { offsets } = hsa_queue_t;
    const fields = new DataView(viewMemory(address, hsa_queue_t.size).buffer);
    this.address = address;
    this.size = fields.getUint32(offsets.size, true);
    this.#library = agent.library;
    this.#errors = errors;
    this.#ring = viewMemory(fields.getBigUint64(offsets.base_address, true), this.size * PACKET_SIZE);
    this.#ringWords = new Uint32Array(this.#ring.buffer);
    this.#doorbell = fields.getBigUint64(offsets.doorbell_signal, true);
  }

  /** Why the queue has stopped for good, if it has: a bad packet, a trap, no memory for scratch. */
  get error(): HsaError | undefined {
    const status = this.#errors.first;
    return status === undefined ? undefined : this.#library.error(status, "the queue stopped");
  }

  /**
   * Stops the queue's waves for good, without destroying it. Returns whether its scratch memory is free: after some
   * errors the runtime no longer listens to the queue, and only disposing frees that.
   */
  stop(): boolean {
    if (this.disposed) throw new Error("the queue has been destroyed");
    if (!this.#stopped) this.#library.checked.hsa_queue_inactivate(this.address);
    this.#stopped = true;
    return releaseScratch(this.#library, this.address);
  }

  /**
   * Stops the queue, and never destroys it. Use this in place of disposing once a wave has caused a memory fault.
   * Before ROCm 7 the runtime then drops the queue's exception handler without noting that it has, and
   * `hsa_queue_destroy` would wait for that handler for ever.
   */
  abandon(): void {
    if (this.disposed) return;
    this.stop();
    this.#abandoned = true;
    this[Symbol.dispose]();
  }

  /** @deprecated Use `abandon`. */
  forsake(): void {
    this.abandon();
  }

  /** Returns false, and does nothing, if the queue is full. */
  trySubmit(packet: Uint8Array): boolean {
    if (this.disposed) throw new Error("the queue has been destroyed");
    if (this.#stopped) throw new Error("the queue has been stopped");
    if (packet.length !== PACKET_SIZE)
      throw new RangeError(`a packet has ${PACKET_SIZE} bytes, not ${packet.length}`);
    const hsa = this.#library.raw;
    const index = Number(hsa.hsa_queue_load_write_index_relaxed(this.address));
    if (index - Number(hsa.hsa_queue_load_read_index_scacquire(this.address)) >= this.size) return false;
    hsa.hsa_queue_store_write_index_relaxed(this.address, index + 1);

    // The GPU may start on a packet as soon as its header is valid, doorbell or no doorbell.
    const slot = (index % this.size) * PACKET_SIZE;
    this.#ring.set(packet.subarray(HEADER_SIZE), slot + HEADER_SIZE);
    const header = new DataView(packet.buffer, packet.byteOffset).getUint32(0, true);
    Atomics.store(this.#ringWords, slot / HEADER_SIZE, header);
    hsa.hsa_signal_store_screlease(this.#doorbell, index);
    return true;
  }
}

/**
 * Speaks for the firmware of a queue that has been stopped. Scratch can take much of a GPU's memory, and a runtime with
 * assertions aborts if it shuts down with any in use.
 */
function releaseScratch(library: Library, queue: bigint): boolean {
  const { size, offsets } = amd_queue_t;
  const fields = new DataView(viewMemory(queue, size).buffer);
  const signal = fields.getBigUint64(offsets.queue_inactive_signal, true);
  // The runtime sets the signal to 0 when it has served a request, and to -1 when it will serve no more.
  const isServed = () => waitBelow(library, signal, 1, RELEASE_TIMEOUT_MS) === 0;
  if (!isServed()) return false;
  // ROCr 7 aborts if it is told to release scratch that the queue does not have.
  if (fields.getUint32(offsets.scratch_wave64_lane_byte_size, true) === 0) return true;
  library.raw.hsa_signal_store_screlease(signal, SCRATCH_UNUSED);
  return isServed();
}
