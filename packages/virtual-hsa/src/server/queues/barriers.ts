/** The packets that only wait for signals. */

import * as hsa from "../../generated/constants.ts";
import { hsa_amd_barrier_value_packet_t, hsa_barrier_and_packet_t } from "../../generated/layouts.ts";
import type { SharedMemory } from "../memory/shared-memory.ts";
import { BadPacket, signalIn } from "./bad-packet.ts";
import { type Signals, satisfies } from "./signals.ts";

const DEPENDENCIES = [0, 1, 2, 3, 4].map((index) => hsa_barrier_and_packet_t.offsets.dep_signal + 8 * index);

/** Whether the queue may go past a packet that is no kernel dispatch. */
export function isBarrierOpen(shared: SharedMemory, signals: Signals, packet: number, type: number): boolean {
  if (type === hsa.HSA_PACKET_TYPE_BARRIER_AND || type === hsa.HSA_PACKET_TYPE_BARRIER_OR) {
    const dependencies = DEPENDENCIES.map((offset) => signalIn(shared, signals, packet + offset)).filter(
      Boolean,
    );
    const isMet = (signal: number) => signals.valueOf(signal) === 0n;
    const needsAll = type === hsa.HSA_PACKET_TYPE_BARRIER_AND || dependencies.length === 0;
    return needsAll ? dependencies.every(isMet) : dependencies.some(isMet);
  }

  const { offsets } = hsa_amd_barrier_value_packet_t;
  const format = shared.u16(packet + offsets["header.AmdFormat"]) & 0xff;
  if (type !== hsa.HSA_PACKET_TYPE_VENDOR_SPECIFIC || format !== hsa.HSA_AMD_PACKET_TYPE_BARRIER_VALUE) {
    const what =
      type === hsa.HSA_PACKET_TYPE_VENDOR_SPECIFIC
        ? `AMD's packets of format ${format}`
        : `packets of type ${type}`;
    throw new BadPacket(hsa.HSA_STATUS_ERROR_INVALID_PACKET_FORMAT, `the emulated GPU does not run ${what}`);
  }
  const signal = signalIn(shared, signals, packet + offsets.signal);
  if (!signal) return true;
  const value = signals.valueOf(signal) & shared.i64(packet + offsets.mask);
  return satisfies(value, shared.u32(packet + offsets.cond), shared.i64(packet + offsets.value));
}
