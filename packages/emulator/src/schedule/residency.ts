/**
 * Where a dispatch keeps the workgroups that are resident. Each has a slot, which the next one takes over:
 *
 *     templates | slot 0: header, waves, LDS | slot 1 | ... | stacks
 */

import { EmulatorError } from "../error.ts";
import { type DispatchRequest, LIMITS, type Plan } from "../execute/plan.ts";
import { FAST_MEMORY, rowBytes, waveBytes } from "../layout.ts";
import type { HostAddressSpace } from "../memory/address-space.ts";
import type { Block } from "../memory/allocator.ts";
import { alignUp } from "../numbers.ts";
import { bytesOfTemplates, writeTemplates } from "./templates.ts";

/** Stacks are reserved for as many waves as fit in this, though always for one whole workgroup. */
const SCRATCH_BUDGET = 2 ** 29;
const CACHE_LINE = 64;

/** The dwords that start a slot. The scheduler and its WebAssembly talk through them. */
export const Header = {
  templates: 0,
  /** The x, y and z of the workgroup in the slot. */
  position: 4,
  /** How many more workgroups, in the grid's order, may follow it into the slot during this turn. */
  remaining: 16,
  /** What this turn has done: the workgroups that finished, and the work in instructions. */
  finished: 20,
  work: 24,
  /** The turn ends once the work reaches this. */
  workLimit: 28,
  /** The address of the wave that ran last. */
  running: 32,
  /** Not zero if a wave has done something in this turn besides going to sleep. */
  wasAwake: 36,
  bytes: CACHE_LINE,
} as const;

export interface Residency {
  readonly slots: number;
  readonly templates: number;
  readonly firstSlot: number;
  /** The device address of the stacks, which are either in the fast memory or the embedder's. */
  readonly scratch: number;
  readonly scratchBytesPerWave: number;
  readonly hasFastScratch: boolean;
}

/** Past the LDS is room for the widest row, since rows are read whole. */
export function slotBytes({ wavesPerGroup, waveSize, ldsBytes }: Plan): number {
  return Header.bytes + wavesPerGroup * waveBytes(waveSize) + alignUp(ldsBytes, CACHE_LINE) + rowBytes(64);
}

/** The caller releases the block once no wave runs. */
export function reserveResidency(
  space: HostAddressSpace,
  plan: Plan,
  { scratch }: DispatchRequest,
): { residency: Residency; block: Block } {
  const slots = countSlots(plan, scratch);
  const scratchBytesPerWave = scratch?.bytesPerWave ?? plan.stackBytes * plan.waveSize;
  const slotsAt = bytesOfTemplates(plan);
  const stacksAt = slotsAt + slots * slotBytes(plan);
  const stackBytes = scratch ? 0 : slots * plan.wavesPerGroup * scratchBytesPerWave;
  const block = space.reserve(stacksAt + stackBytes, "the kernel's waves and stacks");
  const residency: Residency = {
    slots,
    templates: block.start,
    firstSlot: block.start + slotsAt,
    scratch: scratch ? Number(scratch.address) : FAST_MEMORY + block.start + stacksAt,
    scratchBytesPerWave,
    hasFastScratch: !scratch,
  };
  writeTemplates(space.memory.words, residency.templates, plan, residency.scratch);
  return { residency, block };
}

function countSlots(plan: Plan, scratch: DispatchRequest["scratch"]): number {
  const { groupCount, wavesPerGroup, stackBytes, waveSize } = plan;
  const needed = stackBytes * waveSize;
  if (scratch && needed > 0 && (scratch.bytesPerWave < needed || scratch.waves < wavesPerGroup)) {
    const given = `${scratch.waves} waves of ${scratch.bytesPerWave} bytes`;
    throw new EmulatorError(
      "BAD_DISPATCH",
      `a block needs scratch for ${wavesPerGroup} waves of ${needed} bytes, not ${given}`,
    );
  }
  const withStacks = needed > 0 && scratch ? scratch.waves : SCRATCH_BUDGET / needed;
  const waves = Math.min(LIMITS.residentWaves, withStacks);
  return Math.max(Math.min(Math.floor(waves / wavesPerGroup), groupCount), 1);
}
