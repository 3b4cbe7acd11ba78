/** The VOP encodings, with their SDWA and DPP variants. */
import { type Bits, IllegalEncoding } from "./bits.ts";
import { DPP8, DPP8_FETCH_INACTIVE, DPP16, decodeDpp } from "./dpp.ts";
import type { AluInstruction, Element, Operand, OperandModifiers, Part } from "./instruction.ts";
import type { Opcode, Slot } from "./opcodes.ts";
import {
  FIRST_VGPR,
  half,
  isHalf,
  LITERAL,
  laneMask,
  operandOf,
  register,
  type Shape,
  VCC,
} from "./operands.ts";
import { isGfx9, isGfx11OrLater } from "./targets.ts";

/** The value of `src0` that announces an SDWA dword. */
const SDWA = 0xf9;
/** Where the destination sits among the per-operand modifier bits, after three sources. */
const DESTINATION = 3;

/** An instruction's modifiers, from whichever encoding. The numbers hold one bit per operand. */
interface Modifiers {
  readonly neg: number;
  readonly abs: number;
  readonly opSel: number;
  readonly opSelHi: number;
  readonly clamp: number;
  readonly omod: number;
  /** Operand codes that replace those of the first dword. */
  readonly codes: Partial<Record<Slot["field"], number>>;
  /** SDWA's selectors, by operand. */
  readonly parts?: readonly (Part | undefined)[];
}

const bitOf = (value: number, position: number): number => (value >>> position) & 1;

function isDpp(bits: Bits): boolean {
  const marker = bits.get("src0");
  return marker === DPP16 || ((marker === DPP8 || marker === DPP8_FETCH_INACTIVE) && !isGfx9(bits.target));
}

const isSdwa = (bits: Bits): boolean =>
  bits.get("src0") === SDWA && !isGfx11OrLater(bits.target) && !bits.has("neg");

export const announcesTrailer = (bits: Bits): boolean => isDpp(bits) || isSdwa(bits);

function ownModifiers(bits: Bits, { slots }: Opcode): Modifiers {
  // A carry-out takes the place of abs and op_sel.
  const hasCarry = slots.some(({ field }) => field === "sdst");
  return {
    neg: bits.get("neg"),
    abs: hasCarry ? 0 : bits.get("abs") | bits.get("negHi"),
    opSel: hasCarry ? 0 : bits.get("opSel"),
    opSelHi: bits.has("opSelHi") ? bits.get("opSelHi") | (bits.get("opSelHi2") << 2) : 0b111,
    clamp: bits.get("clamp"),
    omod: bits.get("omod"),
    codes: {},
  };
}

function withDpp(bits: Bits, own: Modifiers): Modifiers {
  const word = bits.trailer();
  const codes = { src0: FIRST_VGPR + (word & 0xff) };
  if (bits.has("neg") || bits.get("src0") !== DPP16) return { ...own, codes };
  return {
    ...own,
    codes,
    neg: bitOf(word, 20) | (bitOf(word, 22) << 1),
    abs: bitOf(word, 21) | (bitOf(word, 23) << 1),
  };
}

function sdwaPart(selector: number, rest: Part["rest"] | undefined): Part | undefined {
  if (selector === 7 || !rest) throw new IllegalEncoding();
  if (selector === 6) return undefined;
  return selector < 4
    ? { shift: (8 * selector) as Part["shift"], bits: 8, rest }
    : half(selector === 5, rest);
}

function withSdwa(bits: Bits, own: Modifiers): Modifiers {
  const word = bits.trailer();
  const sourcePart = (at: number) => sdwaPart((word >>> at) & 7, bitOf(word, at + 3) ? "sign" : "zero");
  const common = {
    ...own,
    neg: bitOf(word, 20) | (bitOf(word, 28) << 1),
    abs: bitOf(word, 21) | (bitOf(word, 29) << 1),
    codes: {
      src0: (word & 0xff) + (bitOf(word, 23) ? 0 : FIRST_VGPR),
      vsrc1: bits.get("vsrc1") + (bitOf(word, 31) ? 0 : FIRST_VGPR),
    },
    parts: [sourcePart(16), sourcePart(24)],
  };
  if (bits.encoding.name === "VOPC") {
    return bitOf(word, 15) ? { ...common, codes: { ...common.codes, vcc: (word >>> 8) & 0x7f } } : common;
  }
  const result = sdwaPart((word >>> 8) & 7, (["zero", "sign", "preserve"] as const)[(word >>> 11) & 3]);
  return {
    ...common,
    parts: [...common.parts, undefined, result],
    clamp: bitOf(word, 13),
    omod: (word >>> 14) & 3,
  };
}

function codeOf(bits: Bits, { field, file }: Slot): number {
  if (field === "vcc") return VCC;
  if (field === "literal") return LITERAL;
  return bits.get(field) + (field === "vsrc1" || (field === "vdst" && file !== "s") ? FIRST_VGPR : 0);
}

/** gfx9 clears the high half after a 16-bit instruction, unless it was redefined there to have `op_sel`. */
const clearsHighHalf = (bits: Bits, mnemonic: string): boolean =>
  isGfx9(bits.target) && !/^v_((mad|mac|fma|div_fixup|m..3)(?!_legacy)|(add|sub)_i16)/.test(mnemonic);

function elementsOf(
  { opSel, opSelHi, neg, abs }: Modifiers,
  position: number,
  isVop3p: boolean,
): [Element, Element] {
  const element = (selects: number, negates: number): Element => ({
    index: bitOf(selects, position) ? 1 : 0,
    neg: bitOf(negates, position) === 1,
  });
  return isVop3p ? [element(opSel, neg), element(opSelHi, abs)] : [element(0, neg), element(0b111, neg)];
}

/** Integers have no `abs` or `neg`, unless they are only being selected or the bits mean something else. */
const takesSignModifiers = (mnemonic: string, { type }: Shape): boolean =>
  /^(b?f|pk_)/.test(type) || (type !== "mask" && /^v_(cndmask|dot\d_)/.test(mnemonic));

function sourceModifiers(bits: Bits, shape: Shape, modifiers: Modifiers, position: number): OperandModifiers {
  const isVop3p = bits.encoding.name === "VOP3P";
  const abs = bitOf(modifiers.abs, position) === 1;
  if (shape.type.startsWith("pk_")) {
    return {
      elements: elementsOf(modifiers, position, isVop3p),
      ...(abs && !isVop3p && shape.type.endsWith("f16") && { abs }),
    };
  }
  return { ...(abs && { abs }), ...(bitOf(modifiers.neg, position) === 1 && { neg: true }) };
}

function shapeOf(bits: Bits, mnemonic: string, slot: Slot, modifiers: Modifiers, position: number): Shape {
  if (slot.type === "mask") return laneMask(bits.target);
  if (!mnemonic.startsWith("v_fma_mix")) return slot;
  const isF16 = position === DESTINATION ? mnemonic.endsWith("f16") : bitOf(modifiers.opSelHi, position);
  return isF16 ? { type: "f16", dwords: 1 } : slot;
}

function operand(bits: Bits, mnemonic: string, slot: Slot, modifiers: Modifiers, position: number): Operand {
  const shape = shapeOf(bits, mnemonic, slot, modifiers, position);
  let code = modifiers.codes[slot.field] ?? codeOf(bits, slot);
  let isHigh = bitOf(modifiers.opSel, position) === 1;
  // The short encodings name a half by the top bit of the register number.
  if (isHalf(shape) && isGfx11OrLater(bits.target) && !bits.has("opSel") && code >= FIRST_VGPR) {
    isHigh = (code & 0x80) !== 0;
    code &= ~0x80;
  }
  const isAgpr = slot.file === "a" && code >= FIRST_VGPR;
  const found = isAgpr ? register("agpr", code - FIRST_VGPR, shape) : operandOf(bits, code, shape);
  const selected = shape.type === "mask" ? undefined : modifiers.parts?.[position];
  if (position !== DESTINATION) {
    const part = selected ?? (isHalf(shape) && isHigh ? half(true, "zero") : undefined);
    return {
      ...found,
      ...(part && { part }),
      ...(takesSignModifiers(mnemonic, shape) && sourceModifiers(bits, shape, modifiers, position)),
    };
  }
  if (found.kind === "constant") throw new IllegalEncoding();
  if (selected) return { ...found, part: selected };
  if (!isHalf(shape)) return found;
  const clears = modifiers.parts || found.kind !== "vgpr" || clearsHighHalf(bits, mnemonic);
  return { ...found, part: half(isHigh || mnemonic.includes("mixhi"), clears ? "zero" : "preserve") };
}

export function decodeVector(bits: Bits, opcode: Opcode): AluInstruction {
  const { mnemonic, slots } = opcode;
  const own = ownModifiers(bits, opcode);
  const modifiers = isDpp(bits) ? withDpp(bits, own) : isSdwa(bits) ? withSdwa(bits, own) : own;
  const dst: Operand[] = [];
  const src: Operand[] = [];
  for (const slot of slots) {
    const isDestination = slot.field.endsWith("dst") || (slot.field === "vcc" && src.length === 0);
    if (isDestination) dst.push(operand(bits, mnemonic, slot, modifiers, DESTINATION));
    else src.push(operand(bits, mnemonic, slot, modifiers, src.length));
  }
  const scale = ([undefined, 2, 4, 0.5] as const)[modifiers.omod];
  return {
    kind: "alu",
    name: mnemonic,
    mnemonic,
    dst,
    src,
    ...(modifiers.clamp === 1 && { clamp: true }),
    ...(scale && { scale }),
    ...(isDpp(bits) && { dpp: decodeDpp(bits) }),
    ...(/^v_permlanex?16/.test(mnemonic) && {
      permute: {
        fetchInactive: bitOf(modifiers.opSel, 0) === 1,
        boundControl: bitOf(modifiers.opSel, 1) === 1,
      },
    }),
    size: bits.size,
  };
}
