/** MFMA and WMMA, which give the fields of the VOP3P encoding meanings of their own. */
import type { Bits } from "./bits.ts";
import type { FieldName } from "./encodings.ts";
import type {
  AluInstruction,
  MatrixModifiers,
  Operand,
  OperandType,
  RefusedInstruction,
} from "./instruction.ts";
import { dwordsOf, type Layout, layoutsOf } from "./matrix-layouts.ts";
import type { Opcode } from "./opcodes.ts";
import { FIRST_VGPR, operandOf, register } from "./operands.ts";
import type { ElementType, MatrixShape } from "./operation.ts";

const PLAIN = { cbsz: 0, abid: 0, blgp: 0, neg: 0, negHi: 0, isHighHalf: false };

/** The types that `cbsz` and `blgp` can name, bar those of 6 and 4 bits. */
const NAMED_TYPES: readonly ElementType[] = ["fp8", "bf8"];

/** Nothing if they name a type that is not emulated. */
function mfmaModifiers(
  bits: Bits,
  { form }: Opcode,
  { factors, result }: MatrixShape,
): MatrixModifiers | undefined {
  const [cbsz, blgp] = [bits.get("negHi"), bits.get("neg")];
  if (form.typesInModifiers) {
    const [a, b] = [NAMED_TYPES[cbsz], NAMED_TYPES[blgp]];
    return a && b && { ...PLAIN, factors: [a, b] };
  }
  if (result === "f64") return { ...PLAIN, factors, neg: form.signsInBlgp ? blgp : 0 };
  return { ...PLAIN, factors, cbsz, blgp, abid: bits.get("opSel") | (bits.get("opSelHi2") << 3) };
}

function wmmaModifiers(bits: Bits, { factors, result }: MatrixShape, sums: Layout): MatrixModifiers {
  const [type] = factors;
  const neg = bits.get("neg");
  if (result === "i32") {
    const unsigned = type === "i8" ? "u8" : "u4";
    return { ...PLAIN, factors: [neg & 1 ? type : unsigned, neg & 2 ? type : unsigned] };
  }
  if (type === "fp8" || type === "bf8") return { ...PLAIN, factors };
  const isHighHalf = result !== "f32" && sums.stride === 32 && (bits.get("opSel") & 4) !== 0;
  return { ...PLAIN, factors, neg, negHi: bits.get("negHi"), isHighHalf };
}

/** What an inline constant stands for when it is C. */
const constantType = (result: ElementType): OperandType =>
  result === "f64" || result === "f16" || result === "bf16" ? result : "b32";

export function decodeMatrix(
  bits: Bits,
  opcode: Opcode,
  shape: MatrixShape,
): AluInstruction | RefusedInstruction {
  const { mnemonic, operation, form, operands } = opcode;
  const { a, b, sums } = layoutsOf(shape, bits.target);
  const isMfma = !bits.traits.hasWave32;
  const matrix = isMfma ? mfmaModifiers(bits, opcode, shape) : wmmaModifiers(bits, shape, sums);
  if (!matrix) {
    const reason = "a product of 4-bit or 6-bit floats";
    return { kind: "refused", operation, form, mnemonic, size: bits.size, reason };
  }

  const operand = (field: FieldName, layout: Layout, isAgpr: boolean): Operand => {
    const code = bits.get(field) + (field === "vdst" ? FIRST_VGPR : 0);
    if (code < FIRST_VGPR) {
      const type = constantType(shape.result);
      return operandOf(bits, code, { type, dwords: type === "f64" ? 2 : 1 });
    }
    return register(isMfma && isAgpr ? "agpr" : "vgpr", code - FIRST_VGPR, {
      type: "b32",
      dwords: dwordsOf(layout),
    });
  };
  // An MFMA says which operands are in AGPRs by the bits of `op_sel_hi` and `clamp`. gfx908's sums always are.
  const factorsInAgprs = bits.get("opSelHi");
  const hasClampBit = bits.get("clamp") === 1;
  const sumsInAgprs = hasClampBit || operands[0]?.file === "a";
  const dst = [operand("vdst", sums, sumsInAgprs)];
  const src = [
    operand("src0", a, (factorsInAgprs & 1) !== 0),
    operand("src1", b, (factorsInAgprs & 2) !== 0),
    operand("src2", sums, sumsInAgprs),
  ];
  const clamp = !isMfma && hasClampBit && shape.result === "i32";
  return {
    kind: "alu",
    operation,
    form,
    mnemonic,
    size: bits.size,
    dst,
    src,
    matrix,
    ...(clamp && { clamp }),
  };
}
