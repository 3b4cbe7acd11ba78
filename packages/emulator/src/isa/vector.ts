/** The VOP encodings, with their SDWA and DPP variants. */
import { type Bits, IllegalEncoding } from "./bits.ts";
import { DPP8, DPP8_FETCH_INACTIVE, DPP16, decodeDpp } from "./dpp.ts";
import { Dpp16, type Field, Sdwa } from "./encodings.ts";
import type { AluInstruction, Element, Form, Operand, OperandModifiers, Part } from "./instruction.ts";
import type { Opcode, OperandField } from "./opcodes.ts";
import {
  FIRST_VGPR,
  half,
  isHalf,
  isPacked,
  LITERAL,
  laneMask,
  operandOf,
  register,
  type Shape,
  VCC,
} from "./operands.ts";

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
  readonly codes: Partial<Record<OperandField["field"], number>>;
  /** The selectors of SDWA, or of a byte, by operand. */
  readonly parts?: readonly (Part | undefined)[];
}

const bitOf = (value: number, position: number): number => (value >>> position) & 1;

function isDpp(bits: Bits): boolean {
  const marker = bits.get("src0");
  return (
    marker === DPP16 || ((marker === DPP8 || marker === DPP8_FETCH_INACTIVE) && !bits.traits.dppCrossesRows)
  );
}

const isSdwa = (bits: Bits): boolean => bits.get("src0") === SDWA && bits.traits.hasSdwa && !bits.has("neg");

export const announcesTrailer = (bits: Bits): boolean => isDpp(bits) || isSdwa(bits);

function ownModifiers(bits: Bits, { operands }: Opcode): Modifiers {
  // A carry-out takes the place of abs and op_sel.
  const hasCarry = operands.some(({ field }) => field === "sdst");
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

type SignFields = Readonly<Record<"neg" | "abs", Field>>;

function signsInTrailer(bits: Bits, [first, second]: readonly [SignFields, SignFields]) {
  const both = (name: keyof SignFields) => bits.inTrailer(first[name]) | (bits.inTrailer(second[name]) << 1);
  return { neg: both("neg"), abs: both("abs") };
}

function withDpp(bits: Bits, own: Modifiers): Modifiers {
  const codes = { src0: FIRST_VGPR + bits.inTrailer(Dpp16.src0) };
  if (bits.has("neg") || bits.get("src0") !== DPP16) return { ...own, codes };
  return { ...own, codes, ...signsInTrailer(bits, Dpp16.sources) };
}

function sdwaPart(selector: number, rest: Part["rest"] | undefined): Part | undefined {
  if (selector === 7 || !rest) throw new IllegalEncoding();
  if (selector === 6) return undefined;
  return selector < 4
    ? { shift: (8 * selector) as Part["shift"], bits: 8, rest }
    : half(selector === 5, rest);
}

function withSdwa(bits: Bits, own: Modifiers): Modifiers {
  const file = (source: 0 | 1) => (bits.inTrailer(Sdwa.sources[source].isScalar) ? 0 : FIRST_VGPR);
  const common = {
    ...own,
    ...signsInTrailer(bits, Sdwa.sources),
    codes: { src0: bits.inTrailer(Sdwa.src0) + file(0), vsrc1: bits.get("vsrc1") + file(1) },
    parts: Sdwa.sources.map(({ select, signed }) =>
      sdwaPart(bits.inTrailer(select), bits.inTrailer(signed) ? "sign" : "zero"),
    ),
  };
  if (bits.encoding.name === "VOPC") {
    if (!bits.inTrailer(Sdwa.hasSdst)) return common;
    return { ...common, codes: { ...common.codes, vcc: bits.inTrailer(Sdwa.sdst) } };
  }
  const rest = (["zero", "sign", "preserve"] as const)[bits.inTrailer(Sdwa.resultRest)];
  return {
    ...common,
    parts: [...common.parts, undefined, sdwaPart(bits.inTrailer(Sdwa.resultSelect), rest)],
    clamp: bits.inTrailer(Sdwa.clamp),
    omod: bits.inTrailer(Sdwa.omod),
  };
}

/** The conversions of 8-bit floats name a byte in two bits of `op_sel`. A source has them the other way round. */
function withByte(own: Modifiers, { operands }: Opcode): Modifiers {
  const { opSel } = own;
  const byte = (index: number, rest: Part["rest"]): Part => ({
    shift: (8 * index) as Part["shift"],
    bits: 8,
    rest,
  });
  const parts =
    operands.length > 2
      ? [undefined, undefined, undefined, byte(opSel >> 2, "preserve")]
      : [byte(2 * bitOf(opSel, 0) + bitOf(opSel, 1), "zero")];
  return { ...own, opSel: 0, parts };
}

function codeOf(bits: Bits, { field, file }: OperandField): number {
  if (field === "vcc") return VCC;
  if (field === "literal") return LITERAL;
  return bits.get(field) + (field === "vsrc1" || (field === "vdst" && file !== "s") ? FIRST_VGPR : 0);
}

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

function sourceModifiers(bits: Bits, shape: Shape, modifiers: Modifiers, position: number): OperandModifiers {
  const isVop3p = bits.encoding.name === "VOP3P";
  const abs = bitOf(modifiers.abs, position) === 1;
  if (isPacked(shape)) {
    return {
      elements: elementsOf(modifiers, position, isVop3p),
      ...(abs && !isVop3p && shape.type.endsWith("f16") && { abs }),
    };
  }
  return { ...(abs && { abs }), ...(bitOf(modifiers.neg, position) === 1 && { neg: true }) };
}

function shapeOf(bits: Bits, form: Form, place: OperandField, modifiers: Modifiers, position: number): Shape {
  if (place.type === "mask") return laneMask(bits.target);
  if (!form.mixed) return place;
  const isF16 = position === DESTINATION ? form.lowHalf || form.highHalf : bitOf(modifiers.opSelHi, position);
  return isF16 ? { type: "f16", dwords: 1 } : place;
}

function operand(
  bits: Bits,
  form: Form,
  place: OperandField,
  modifiers: Modifiers,
  position: number,
): Operand {
  const shape = shapeOf(bits, form, place, modifiers, position);
  let code = modifiers.codes[place.field] ?? codeOf(bits, place);
  let isHigh = bitOf(modifiers.opSel, position) === 1;
  // The short encodings name a half by the top bit of the register number.
  if (isHalf(shape) && bits.traits.namesHalves && !bits.has("opSel") && code >= FIRST_VGPR) {
    isHigh = (code & 0x80) !== 0;
    code &= ~0x80;
  }
  const isAgpr = place.file === "a" && code >= FIRST_VGPR;
  const found = isAgpr ? register("agpr", code - FIRST_VGPR, shape) : operandOf(bits, code, shape);
  const selected = shape.type === "mask" ? undefined : modifiers.parts?.[position];
  if (position !== DESTINATION) {
    const part = selected ?? (isHalf(shape) && isHigh ? half(true, "zero") : undefined);
    const hasSigns = (modifiers.abs | modifiers.neg) !== 0 || isPacked(shape);
    const signs = hasSigns && shape.type !== "mask" && sourceModifiers(bits, shape, modifiers, position);
    return part || signs ? { ...found, ...(part && { part }), ...signs } : found;
  }
  if (found.kind === "constant") throw new IllegalEncoding();
  if (selected) return { ...found, part: selected };
  if (!isHalf(shape)) return found;
  const clears = modifiers.parts || found.kind !== "vgpr" || form.clearsHighHalf;
  return { ...found, part: half(isHigh || form.highHalf === true, clears ? "zero" : "preserve") };
}

export function decodeVector(bits: Bits, opcode: Opcode): AluInstruction {
  const { mnemonic, operation, form, operands } = opcode;
  const written = ownModifiers(bits, opcode);
  let own = form.truthTableInModifiers ? { ...written, neg: 0, abs: 0, omod: 0 } : written;
  if (form.byteInOpSel) own = withByte(own, opcode);
  const hasDpp = isDpp(bits);
  const modifiers = hasDpp ? withDpp(bits, own) : isSdwa(bits) ? withSdwa(bits, own) : own;
  const dst: Operand[] = [];
  const src: Operand[] = [];
  for (const place of operands) {
    const isDestination = place.field.endsWith("dst") || (place.field === "vcc" && src.length === 0);
    if (isDestination) dst.push(operand(bits, form, place, modifiers, DESTINATION));
    else src.push(operand(bits, form, place, modifiers, src.length));
  }
  const dpp = hasDpp && decodeDpp(bits);
  const plain: AluInstruction = { kind: "alu", operation, form, mnemonic, size: bits.size, dst, src };
  if (form.truthTableInModifiers)
    return { ...plain, truthTable: (written.omod << 6) | (written.abs << 3) | written.neg };
  // Most instructions have none of the rest, and spreading is slow in code that V8 has yet to optimise.
  if (!modifiers.clamp && !modifiers.omod && !dpp && !form.boundsInOpSel) return plain;
  const scale = ([undefined, 2, 4, 0.5] as const)[modifiers.omod];
  return {
    ...plain,
    ...(modifiers.clamp === 1 && { clamp: true }),
    ...(scale && { scale }),
    ...(dpp && { dpp }),
    ...(form.boundsInOpSel && {
      permute: {
        fetchInactive: bitOf(modifiers.opSel, 0) === 1,
        boundControl: bitOf(modifiers.opSel, 1) === 1,
      },
    }),
  };
}
