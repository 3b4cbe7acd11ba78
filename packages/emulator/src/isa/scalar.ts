/** The five SOP encodings. */
import type { Bits } from "./bits.ts";
import type { AluInstruction, Operand } from "./instruction.ts";
import type { Opcode, OperandField } from "./opcodes.ts";
import { constant, half, isHalf, LITERAL, operandOf } from "./operands.ts";

function operand(bits: Bits, place: OperandField): Operand {
  if (place.field === "imm") return constant(bits.get("imm"));
  const code = place.field === "literal" || place.field === "vcc" ? LITERAL : bits.get(place.field);
  const found = operandOf(bits, code, place);
  return place.field === "sdst" && isHalf(place) ? { ...found, part: half(false, "zero") } : found;
}

export function decodeScalar(bits: Bits, { mnemonic, operation, form, operands }: Opcode): AluInstruction {
  const dst: Operand[] = [];
  const src: Operand[] = [];
  for (const place of operands)
    (place.field === "sdst" && !form.sourceInSdst ? dst : src).push(operand(bits, place));
  return { kind: "alu", operation, form, mnemonic, size: bits.size, dst, src };
}
