/** The five SOP encodings. */
import type { Bits } from "./bits.ts";
import type { AluInstruction, Operand } from "./instruction.ts";
import type { Opcode, Slot } from "./opcodes.ts";
import { constant, half, isHalf, LITERAL, operandOf } from "./operands.ts";

function operand(bits: Bits, slot: Slot): Operand {
  if (slot.field === "imm") return constant(bits.get("imm"));
  const code = slot.field === "literal" || slot.field === "vcc" ? LITERAL : bits.get(slot.field);
  const found = operandOf(bits, code, slot);
  return slot.field === "sdst" && isHalf(slot) ? { ...found, part: half(false, "zero") } : found;
}

export function decodeScalar(bits: Bits, { mnemonic, slots }: Opcode): AluInstruction {
  const readsSdst = /^s_(cmpk|setreg|waitcnt|cbranch)/.test(mnemonic);
  const dst: Operand[] = [];
  const src: Operand[] = [];
  for (const slot of slots) (slot.field === "sdst" && !readsSdst ? dst : src).push(operand(bits, slot));
  return { kind: "alu", name: mnemonic, mnemonic, size: bits.size, dst, src };
}
