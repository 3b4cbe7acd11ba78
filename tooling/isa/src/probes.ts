/**
 * Candidate encodings for the disassembler. Each operand field is given a register number of its own, so the
 * printed instruction shows which fields an opcode uses, in what order, and how wide they are.
 */
import {
  DUAL_X,
  type Encoding,
  encodingOf,
  type Field,
  type FieldName,
  type Generation,
} from "@gpu/emulator/internal";

export const MARKERS = {
  vdst: 16,
  sdst: 32,
  sdata: 32,
  src0: 48,
  ssrc0: 48,
  src1: 64,
  ssrc1: 64,
  vsrc1: 64,
  src2: 80,
  vaddr: 48,
  vdata: 64,
  vdata1: 80,
} as const satisfies Partial<Record<FieldName, number>>;

export type MarkedField = keyof typeof MARKERS;

/** Follows every candidate, in case it takes a literal. Otherwise it reads as no instruction at all. */
export const LITERAL_MARKER = 0xffff1234;

const FIRST_VGPR = 256;
const EXEC_LO = 0x7e;
const DUAL_MOV = 8;

export type Settings = Partial<Record<FieldName, number>>;

/** Some opcodes only decode with a modifier set or an address field switched off. */
const PRECONDITIONS: Partial<Record<Encoding["name"], readonly Settings[]>> = {
  VOP3: [{ vdst: EXEC_LO }],
  VOP3P: [{ opSelHi: 3, opSelHi2: 1 }],
  SMEM: [{ hasOffset: 1 }],
  DS: [{ gds: 1 }],
  FLAT: [{ returns: 1 }, { returns: 1, saddr: 0x7c }, { returns: 1, saddr: 0x7d }],
  GLOBAL: [{ returns: 1 }, { saddr: 0x7c }, { lds: 1 }, { hasVaddr: 1 }],
  SCRATCH: [{ hasVaddr: 1 }, { lds: 1 }],
  MUBUF: [{ returns: 1 }, { lds: 1 }],
  MIMG: [...[1, 3, 15].map((dmask) => ({ dmask })), { dmask: 15, unorm: 1, r128: 1 }],
  VSAMPLE: [{ dmask: 1 }],
};

export const widthOf = (field: Field | undefined): number => (field ? field[0] - field[1] + 1 : 0);

export function setField(words: number[], field: Field | undefined, value: number): void {
  if (!field) return;
  const index = field[1] >> 5;
  const mask = (2 ** widthOf(field) - 1) << field[1];
  words[index] = (((words[index] ?? 0) & ~mask) | ((value << field[1]) & mask)) >>> 0;
}

export function markedFields({ fields }: Encoding): MarkedField[] {
  return (Object.keys(MARKERS) as MarkedField[]).filter((name) => name in fields);
}

/** Fields that an opcode does not use must be zero, so every subset is tried, smaller ones first. */
function markerSubsets(encoding: Encoding): Settings[] {
  const subsets: Settings[] = [{}];
  for (const name of markedFields(encoding)) {
    const value = MARKERS[name] + (widthOf(encoding.fields[name]) === 9 ? FIRST_VGPR : 0);
    const lacksLowBit = encoding.name === "VOPD" && name === "vdst";
    subsets.push(...subsets.map((subset) => ({ ...subset, [name]: lacksLowBit ? value / 2 : value })));
  }
  return subsets;
}

/** The dwords of an instruction of this encoding with only its opcode set. */
export function blankInstruction({ match, dwords, fields }: Encoding, opcode: number): number[] {
  const words = [match >>> 0, ...Array<number>(dwords - 1).fill(0)];
  setField(words, fields.op, opcode);
  setField(words, fields.opHigh, opcode >> widthOf(fields.op));
  return words;
}

/** Every value of the opcode field, bar those that make the dword another encoding's. */
export function opcodesOf(generation: Generation, encoding: Encoding): number[] {
  const count = 2 ** (widthOf(encoding.fields.op) + widthOf(encoding.fields.opHigh));
  return Array.from({ length: count }, (_, opcode) => opcode).filter(
    (opcode) => encodingOf(generation, blankInstruction(encoding, opcode)[0] ?? 0) === encoding,
  );
}

export function opcodeIn({ fields }: Encoding, words: readonly number[]): number {
  const read = (field: Field | undefined) =>
    field ? ((words[field[1] >> 5] ?? 0) >>> field[1]) % 2 ** widthOf(field) : 0;
  return read(fields.op) | (read(fields.opHigh) << widthOf(fields.op));
}

/** The first half of a dual instruction becomes a move, which leaves the second to be looked at. */
export function withSettings(encoding: Encoding, blank: readonly number[], settings: Settings): number[] {
  const words = [...blank];
  for (const [name, value] of Object.entries(settings))
    setField(words, encoding.fields[name as FieldName], value);
  if (encoding.name === "VOPD") {
    setField(words, DUAL_X.op, DUAL_MOV);
    setField(words, DUAL_X.vdst, 1);
  }
  return words;
}

export function probesFor(encoding: Encoding, opcode: number): number[][] {
  const preconditions = [{}, ...(PRECONDITIONS[encoding.name] ?? [])];
  const settings = markerSubsets(encoding).flatMap((subset) =>
    preconditions
      .filter((extra) => !("vdst" in extra && "vdst" in subset))
      .map((extra) => ({ ...subset, ...extra })),
  );
  return settings.map((each) => [
    ...withSettings(encoding, blankInstruction(encoding, opcode), each),
    LITERAL_MARKER,
  ]);
}
