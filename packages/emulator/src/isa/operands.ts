/** What the numbers in operand fields stand for, as the manuals list them under "Scalar ALU Operands". */
import { type Bits, IllegalEncoding } from "./bits.ts";
import type { Operand, OperandType, Part, RegisterFile, SpecialRegister } from "./instruction.ts";
import type { Target } from "./targets.ts";

export interface Shape {
  readonly type: OperandType;
  readonly dwords: number;
}

export const DWORD: Shape = { type: "b32", dwords: 1 };
export const QWORD: Shape = { type: "b64", dwords: 2 };

export const FIRST_VGPR = 256;
export const LITERAL = 255;
export const VCC = 106;
const FIRST_TTMP = 108;
const ZERO = 128;
const MINUS_ONE = 193;
const FIRST_FLOAT = 240;

const REGISTER_COUNTS: Readonly<Record<RegisterFile, number>> = { sgpr: 106, ttmp: 16, vgpr: 256, agpr: 256 };

type Specials = Readonly<Record<number, SpecialRegister>>;

const SPECIALS: Specials = {
  106: "vcc_lo",
  107: "vcc_hi",
  126: "exec_lo",
  127: "exec_hi",
  235: "shared_base",
  236: "shared_limit",
  237: "private_base",
  238: "private_limit",
  239: "pops_exiting_wave_id",
  251: "vccz",
  252: "execz",
  253: "scc",
  254: "lds_direct",
};
const FLAT_SCRATCH_SPECIALS: Specials = {
  102: "flat_scratch_lo",
  103: "flat_scratch_hi",
  104: "xnack_mask_lo",
  105: "xnack_mask_hi",
};
const SINGLE_DWORDS: readonly SpecialRegister[] = [
  "m0",
  "vcc_hi",
  "exec_hi",
  "flat_scratch_hi",
  "xnack_mask_hi",
];

function specialNamed({ traits }: Bits, code: number): SpecialRegister | undefined {
  if (code >> 1 === traits.m0Code >> 1) return code === traits.m0Code ? "m0" : "null";
  return SPECIALS[code] ?? (traits.namesFlatScratch ? FLAT_SCRATCH_SPECIALS[code] : undefined);
}

/** 0.5, -0.5, 1, -1, 2, -2, 4, -4 and 1/(2π), from the bits of the positive ones. */
const inlineFloats = (sign: bigint, half: bigint, one: bigint, inverseTwoPi: bigint): readonly bigint[] => [
  ...[0n, 1n, 2n, 3n].map((power) => half + power * (one - half)).flatMap((bits) => [bits, bits | sign]),
  inverseTwoPi,
];
const F16 = inlineFloats(0x8000n, 0x3800n, 0x3c00n, 0x3118n);
const BF16 = inlineFloats(0x8000n, 0x3f00n, 0x3f80n, 0x3e22n);
const F32 = inlineFloats(1n << 31n, 0x3f000000n, 0x3f800000n, 0x3e22f983n);
const F64 = inlineFloats(1n << 63n, 0x3fen << 52n, 0x3ffn << 52n, 0x3fc45f306dc9c882n);

function inlineFloat({ type, dwords }: Shape, index: number): bigint | undefined {
  if (type.endsWith("bf16")) return BF16[index];
  if (type.endsWith("f16")) return F16[index];
  return (dwords === 2 && type !== "pk_b32" ? F64 : F32)[index];
}

function literal({ type }: Shape, dword: number): bigint {
  if (type === "f64") return BigInt(dword) << 32n;
  return BigInt(type === "i64" ? dword | 0 : dword);
}

export const isHalf = ({ type }: Shape): boolean => type === "b16" || type === "f16" || type === "bf16";

export const isPacked = ({ type }: Shape): boolean => type.startsWith("pk_");

export const half = (isHigh: boolean, rest: Part["rest"]): Part => ({
  shift: isHigh ? 16 : 0,
  bits: 16,
  rest,
});

export const laneMask = ({ waveSize }: Target): Shape => ({ type: "mask", dwords: waveSize / 32 });

export const constant = (value: number | bigint, { type, dwords }: Shape = DWORD): Operand => ({
  kind: "constant",
  value: BigInt.asUintN(32 * dwords, BigInt(value)),
  type,
  dwords,
});

export const special = (name: SpecialRegister, { type, dwords }: Shape): Operand => ({
  kind: "special",
  name,
  type,
  dwords,
});

export function register(kind: RegisterFile, number: number, shape: Shape): Operand {
  // Scalar tuples are aligned, by ignoring the low bits.
  const alignment = kind === "vgpr" || kind === "agpr" ? 1 : shape.dwords > 2 ? 4 : shape.dwords;
  const index = number & -alignment;
  if (index + shape.dwords > REGISTER_COUNTS[kind]) throw new IllegalEncoding();
  return { kind, index, type: shape.type, dwords: shape.dwords };
}

/** The operand that a 7, 8 or 9-bit code names. */
export function operandOf(bits: Bits, code: number, shape: Shape): Operand {
  if (code >= FIRST_VGPR) return register("vgpr", code - FIRST_VGPR, shape);
  const name = specialNamed(bits, code);
  if (name) {
    if (shape.dwords > (SINGLE_DWORDS.includes(name) ? 1 : 2) && name !== "null") throw new IllegalEncoding();
    return special(name, shape);
  }
  if (code < FIRST_TTMP) return register("sgpr", code, shape);
  if (code < ZERO) return register("ttmp", code - FIRST_TTMP, shape);
  if (code < MINUS_ONE) return constant(code - ZERO, shape);
  if (code < MINUS_ONE + 16) return constant(MINUS_ONE - 1 - code, shape);
  if (code === LITERAL) return constant(literal(shape, bits.trailer()), shape);
  const float = inlineFloat(shape, code - FIRST_FLOAT);
  if (float === undefined) throw new IllegalEncoding();
  return constant(float, shape);
}
