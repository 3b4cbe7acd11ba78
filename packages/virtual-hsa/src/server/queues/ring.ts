/** An AQL queue as it lies in the shared memory: an `amd_queue_t`, its two signals, and then the packets. */

import * as hsa from "../../generated/constants.ts";
import { amd_queue_t, amd_signal_t, hsa_kernel_dispatch_packet_t } from "../../generated/layouts.ts";
import { struct, u32, u64 } from "../link/values.ts";
import type { SharedMemory } from "../memory/shared-memory.ts";
import { COMPUTE_UNITS, PAGE, WAVES_PER_COMPUTE_UNIT } from "../system/topology.ts";

const PACKET_BYTES = hsa_kernel_dispatch_packet_t.size;
const Part = {
  doorbell: amd_queue_t.size,
  inactiveSignal: amd_queue_t.size + amd_signal_t.size,
  packets: PAGE,
};
/** The high dwords of the emulator's addresses for LDS and for stacks. Version 4 code objects read them here. */
const Aperture = { lds: 0x1_0000, scratch: 0x2_0000 } as const;

export interface RingOptions {
  /** How many packets it holds. */
  readonly size: number;
  readonly id: number;
  readonly type: number;
  readonly features: number;
  /** A queue that the program serves itself has a doorbell of the program's. */
  readonly doorbell?: number | undefined;
}

export const bytesOfRing = (size: number) => Part.packets + size * PACKET_BYTES;

export class Ring {
  readonly address: number;
  /** The index of the oldest packet that has not ended. */
  readIndex = 0;
  readonly #shared: SharedMemory;
  readonly #size: number;

  constructor(shared: SharedMemory, address: number, { size, id, type, features, doorbell }: RingOptions) {
    this.address = address;
    this.#shared = shared;
    this.#size = size;
    const fields = struct(amd_queue_t, {
      "hsa_queue.type": u32(type),
      "hsa_queue.features": u32(features),
      "hsa_queue.base_address": u64(address + Part.packets),
      "hsa_queue.doorbell_signal": u64(doorbell ?? address + Part.doorbell),
      "hsa_queue.size": u32(size),
      "hsa_queue.id": u64(id),
      group_segment_aperture_base_hi: u32(Aperture.lds),
      private_segment_aperture_base_hi: u32(Aperture.scratch),
      max_cu_id: u32(COMPUTE_UNITS - 1),
      max_wave_id: u32(WAVES_PER_COMPUTE_UNIT - 1),
      read_dispatch_id_field_base_byte_offset: u32(amd_queue_t.offsets.read_dispatch_id),
      queue_inactive_signal: u64(address + Part.inactiveSignal),
    });
    shared.write(address, fields);
    shared.setI64(address + Part.doorbell + amd_signal_t.offsets.kind, BigInt(hsa.AMD_SIGNAL_KIND_DOORBELL));
    shared.setI64(
      address + Part.inactiveSignal + amd_signal_t.offsets.kind,
      BigInt(hsa.AMD_SIGNAL_KIND_USER),
    );
    for (let index = 0; index < size; index++)
      shared.setU32(this.#packetAt(index), hsa.HSA_PACKET_TYPE_INVALID);
  }

  /** The address of the oldest packet. */
  get front(): number {
    return this.#packetAt(this.readIndex);
  }

  /** The type of the oldest packet, which is the invalid one until the program has written all of it. */
  get frontType(): number {
    const type = this.#shared.u32(this.front) & 0xff;
    if (type === hsa.HSA_PACKET_TYPE_INVALID) return type;
    const isReserved =
      this.readIndex < this.#shared.u64(this.address + amd_queue_t.offsets.write_dispatch_id);
    return isReserved ? type : hsa.HSA_PACKET_TYPE_INVALID;
  }

  /** Gives the oldest packet's place back to the program. A running kernel reads its packet, so this waits for its end. */
  pop(): void {
    this.#shared.setU32(this.front, hsa.HSA_PACKET_TYPE_INVALID);
    this.#shared.setI64(this.address + amd_queue_t.offsets.read_dispatch_id, BigInt(++this.readIndex));
  }

  #packetAt(index: number): number {
    return this.address + Part.packets + (index % this.#size) * PACKET_BYTES;
  }
}
