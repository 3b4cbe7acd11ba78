/** Where in a wave the registers that operands name are kept. */

import type { Operand, SpecialRegister } from "../isa/index.ts";
import { Slot } from "../layout.ts";
import { NotEmulated } from "../semantics/vocabulary.ts";

const ACCUMULATORS = 256;

const SLOTS: Partial<Record<SpecialRegister, number>> = {
  vcc_lo: Slot.vcc,
  vcc_hi: Slot.vcc + 1,
  exec_lo: Slot.exec,
  exec_hi: Slot.exec + 1,
  flat_scratch_lo: Slot.flatScratch,
  flat_scratch_hi: Slot.flatScratch + 1,
  xnack_mask_lo: Slot.xnackMask,
  xnack_mask_hi: Slot.xnackMask + 1,
  m0: Slot.m0,
  scc: Slot.scc,
};

/** Where a scalar register is kept. Constants, `null` and vector registers have no slot. */
export function slotOf(operand: Operand): number | undefined {
  if (operand.kind === "sgpr") return operand.index;
  if (operand.kind === "ttmp") return Slot.ttmp + operand.index;
  return operand.kind === "special" ? SLOTS[operand.name] : undefined;
}

export function isVector(operand: Operand): boolean {
  return operand.kind === "vgpr" || operand.kind === "agpr";
}

/** Which of the wave's vector registers an operand starts at. */
export function registerOf(operand: Operand): number {
  if (operand.kind === "vgpr") return operand.index;
  if (operand.kind === "agpr") return ACCUMULATORS + operand.index;
  throw new NotEmulated("has a scalar operand where a vector register belongs");
}
