/** Where each field sits in each encoding of each generation. Each of AMD's manuals has them in "Microcode Formats". */
import type { Generation } from "./targets.ts";

/** The highest and lowest bit, counted through all dwords of the instruction. No field crosses a dword. */
export type Field = readonly [high: number, low: number];

export type FieldName =
  | "op"
  | "opHigh"
  // Operands
  | "sdst"
  | "ssrc0"
  | "ssrc1"
  | "imm"
  | "vdst"
  | "src0"
  | "src1"
  | "src2"
  | "vsrc1"
  | "sdata"
  | "sbase"
  | "soffset"
  | "saddr"
  | "srsrc"
  | "vaddr"
  | "vdata"
  | "vdata1"
  // Modifiers
  | "abs"
  | "neg"
  | "negHi"
  | "opSel"
  | "opSelHi"
  | "opSelHi2"
  | "clamp"
  | "omod"
  | "offset"
  | "hasOffset"
  | "hasSoffset"
  | "hasVaddr"
  | "offen"
  | "idxen"
  // The manuals' `glc` or `sc0`; `scc`, `sc1`, `dlc` or `scope`; `slc` or `nt`; and gfx12's `th`
  | "returns"
  | "scope"
  | "nonTemporal"
  | "temporalHint"
  | "acc"
  | "gds"
  | "lds"
  | "tfe"
  | "dmask"
  | "unorm"
  | "r128"
  | "nsa";

export type EncodingName =
  | `SOP${"1" | "2" | "C" | "K" | "P"}`
  | `VOP${"1" | "2" | "C" | "3" | "3P" | "D"}`
  | "SMEM"
  | "DS"
  | "FLAT"
  | "GLOBAL"
  | "SCRATCH"
  | "MUBUF"
  | "MTBUF"
  | "MIMG"
  | "VSAMPLE"
  | "VINTERP"
  | "LDSDIR"
  | "EXP";

export type Fields = { readonly [name in FieldName]?: Field };

export interface Encoding {
  readonly name: EncodingName;
  /** The first dword is of this encoding when `(dword & mask) === match`. */
  readonly mask: number;
  readonly match: number;
  /** Without any literal, SDWA or DPP dword. */
  readonly dwords: number;
  readonly fields: Fields;
}

function encoding(name: EncodingName, prefix: string, dwords: number, fields: Fields): Encoding {
  const unused = 32 - prefix.length;
  return { name, mask: -1 << unused, match: Number.parseInt(prefix, 2) << unused, dwords, fields };
}

/** One layout serves three address spaces, told apart by a two-bit segment. */
function flatEncodings(prefix: string, dwords: number, segmentBit: number, fields: Fields): Encoding[] {
  return (["FLAT", "SCRATCH", "GLOBAL"] as const).map((name, segment) => {
    const flat = encoding(name, prefix, dwords, fields);
    return { ...flat, mask: flat.mask | (3 << segmentBit), match: flat.match | (segment << segmentBit) };
  });
}

const bit = (position: number): Field => [position, position];

/** The dword that follows an instruction whose `src0` announces SDWA. A comparison has `sdst` in place of the result's fields. */
export const Sdwa = {
  src0: [7, 0],
  resultSelect: [10, 8],
  resultRest: [12, 11],
  clamp: [13, 13],
  omod: [15, 14],
  sdst: [14, 8],
  hasSdst: [15, 15],
  sources: [
    { select: [18, 16], signed: [19, 19], neg: [20, 20], abs: [21, 21], isScalar: [23, 23] },
    { select: [26, 24], signed: [27, 27], neg: [28, 28], abs: [29, 29], isScalar: [31, 31] },
  ],
} as const;

/** The same for the two forms of DPP. */
export const Dpp16 = {
  src0: [7, 0],
  control: [16, 8],
  fetchInactive: [18, 18],
  boundControl: [19, 19],
  sources: [
    { neg: [20, 20], abs: [21, 21] },
    { neg: [22, 22], abs: [23, 23] },
  ],
  bankMask: [27, 24],
  rowMask: [31, 28],
} as const;
export const Dpp8 = { selectors: [31, 8] } as const;

// The first match wins, so longer prefixes come first throughout.
const COMMON = [
  encoding("SOP1", "101111101", 1, { op: [15, 8], sdst: [22, 16], ssrc0: [7, 0], imm: [7, 0] }),
  encoding("SOPC", "101111110", 1, { op: [22, 16], ssrc0: [7, 0], ssrc1: [15, 8], imm: [15, 8] }),
  encoding("SOPP", "101111111", 1, { op: [22, 16], imm: [15, 0] }),
  encoding("SOPK", "1011", 1, { op: [27, 23], sdst: [22, 16], imm: [15, 0] }),
  encoding("SOP2", "10", 1, { op: [29, 23], sdst: [22, 16], ssrc0: [7, 0], ssrc1: [15, 8] }),
  encoding("VOP1", "0111111", 1, { op: [16, 9], vdst: [24, 17], src0: [8, 0] }),
  encoding("VOPC", "0111110", 1, { op: [24, 17], src0: [8, 0], vsrc1: [16, 9] }),
  encoding("VOP2", "0", 1, { op: [30, 25], vdst: [24, 17], src0: [8, 0], vsrc1: [16, 9] }),
];

const THREE_SOURCES: Fields = {
  vdst: [7, 0],
  src0: [40, 32],
  src1: [49, 41],
  src2: [58, 50],
  clamp: bit(15),
  neg: [63, 61],
};
const VOP3: Fields = {
  ...THREE_SOURCES,
  op: [25, 16],
  sdst: [14, 8],
  abs: [10, 8],
  opSel: [14, 11],
  omod: [60, 59],
};
const VOP3P: Fields = {
  ...THREE_SOURCES,
  op: [22, 16],
  negHi: [10, 8],
  opSel: [13, 11],
  opSelHi: [60, 59],
  opSelHi2: bit(14),
};

/** The two halves of a dual-issue instruction. Y's `vdst` lacks its low bit, which is the opposite of X's. */
export const DUAL_X: Fields = { op: [25, 22], vdst: [63, 56], src0: [8, 0], vsrc1: [16, 9] };
const DUAL_Y: Fields = { op: [21, 17], vdst: [55, 49], src0: [40, 32], vsrc1: [48, 41] };

const SMEM: Fields = { op: [25, 18], sdata: [12, 6], sbase: [5, 0], offset: [52, 32], soffset: [63, 57] };
const DS: Fields = {
  op: [25, 18],
  offset: [15, 0],
  vdst: [63, 56],
  vaddr: [39, 32],
  vdata: [47, 40],
  vdata1: [55, 48],
};
const FLAT: Fields = { op: [24, 18], vdst: [63, 56], vaddr: [39, 32], vdata: [47, 40], saddr: [54, 48] };
const MUBUF: Fields = {
  op: [25, 18],
  offset: [11, 0],
  returns: bit(14),
  vaddr: [39, 32],
  vdata: [47, 40],
  srsrc: [52, 48],
  soffset: [63, 56],
};
const OLD_MUBUF: Fields = { ...MUBUF, offen: bit(12), idxen: bit(13), lds: bit(16) };

/** What the members of gfx9 add to their memory encodings. */
type MemoryFields = Readonly<Record<"ds" | "flat" | "buffer", Fields>>;

const gfx9 = ({ ds, flat, buffer }: MemoryFields): Encoding[] => [
  ...COMMON,
  encoding("VOP3P", "110100111", 2, VOP3P),
  encoding("VOP3", "110100", 2, VOP3),
  encoding("SMEM", "110000", 2, { ...SMEM, hasOffset: bit(17), hasSoffset: bit(14), returns: bit(16) }),
  encoding("DS", "110110", 2, { ...DS, ...ds, op: [24, 17], gds: bit(16) }),
  ...flatEncodings("110111", 2, 14, {
    ...FLAT,
    ...flat,
    offset: [12, 0],
    returns: bit(16),
    nonTemporal: bit(17),
  }),
  encoding("MUBUF", "111000", 2, { ...OLD_MUBUF, ...buffer, op: [24, 18], nonTemporal: bit(17) }),
  encoding("MTBUF", "111010", 2, { op: [18, 15] }),
  encoding("MIMG", "111100", 2, { op: [24, 18], dmask: [11, 8] }),
];

const GFX900 = [
  ...gfx9({ ds: {}, flat: { lds: bit(13) }, buffer: { tfe: bit(55) } }),
  encoding("EXP", "110001", 2, {}),
  encoding("VINTERP", "110101", 1, { op: [17, 16] }),
];

/** Bit 13 of the flat encodings sends a load to LDS on gfx90a, and enables a scratch address from gfx942 on. */
const sinceGfx90a = (flatBit13: Fields): Encoding[] =>
  gfx9({
    ds: { acc: bit(25) },
    flat: { ...flatBit13, acc: bit(55), scope: bit(25) },
    buffer: { acc: bit(55), scope: bit(15) },
  });

const GFX942 = sinceGfx90a({ hasVaddr: bit(13) });

const RDNA = [
  ...COMMON,
  encoding("VOP3P", "11001100", 2, VOP3P),
  encoding("VOP3", "110101", 2, VOP3),
  encoding("EXP", "111110", 2, {}),
];

const GFX10 = [
  ...RDNA,
  encoding("SMEM", "111101", 2, { ...SMEM, returns: bit(16), scope: bit(14) }),
  encoding("DS", "110110", 2, { ...DS, gds: bit(17) }),
  ...flatEncodings("110111", 2, 14, {
    ...FLAT,
    offset: [11, 0],
    lds: bit(13),
    returns: bit(16),
    scope: bit(12),
    nonTemporal: bit(17),
  }),
  encoding("MUBUF", "111000", 2, { ...OLD_MUBUF, tfe: bit(55), scope: bit(15), nonTemporal: bit(54) }),
  encoding("MTBUF", "111010", 2, { op: [18, 16], opHigh: bit(53) }),
  encoding("MIMG", "111100", 2, {
    op: [24, 18],
    opHigh: bit(0),
    dmask: [11, 8],
    unorm: bit(12),
    r128: bit(15),
    nsa: [2, 1],
  }),
  encoding("VINTERP", "110010", 1, { op: [17, 16] }),
];

const SINCE_GFX11 = [
  ...RDNA,
  encoding("VOPD", "110010", 2, DUAL_Y),
  encoding("VINTERP", "11001101", 2, { op: [20, 16], src0: [40, 32], src1: [49, 41], src2: [58, 50] }),
  encoding("LDSDIR", "11001110", 1, { op: [21, 20] }),
];

const GFX11 = [
  ...SINCE_GFX11,
  encoding("SMEM", "111101", 2, { ...SMEM, returns: bit(14), scope: bit(13) }),
  encoding("DS", "110110", 2, { ...DS, gds: bit(17) }),
  ...flatEncodings("110111", 2, 16, {
    ...FLAT,
    offset: [12, 0],
    returns: bit(14),
    scope: bit(13),
    nonTemporal: bit(15),
    hasVaddr: bit(55),
  }),
  encoding("MUBUF", "111000", 2, {
    ...MUBUF,
    tfe: bit(53),
    offen: bit(54),
    idxen: bit(55),
    scope: bit(13),
    nonTemporal: bit(12),
  }),
  encoding("MTBUF", "111010", 2, { op: [18, 15] }),
  encoding("MIMG", "111100", 2, { op: [25, 18], dmask: [11, 8], unorm: bit(7), r128: bit(15), nsa: bit(0) }),
];

const GFX12_MEMORY: Fields = {
  op: [21, 14],
  returns: bit(52),
  scope: [51, 50],
  temporalHint: [54, 52],
  vaddr: [71, 64],
  offset: [95, 72],
};

const GFX12 = [
  ...SINCE_GFX11,
  encoding("SMEM", "111101", 2, {
    ...SMEM,
    op: [18, 13],
    offset: [55, 32],
    scope: [22, 21],
    temporalHint: [24, 23],
  }),
  encoding("DS", "110110", 2, DS),
  ...flatEncodings("111011", 3, 24, {
    ...GFX12_MEMORY,
    saddr: [6, 0],
    vdst: [39, 32],
    vdata: [62, 55],
    hasVaddr: bit(49),
  }),
  encoding("MUBUF", "110001", 3, {
    ...GFX12_MEMORY,
    soffset: [6, 0],
    tfe: bit(22),
    vdata: [39, 32],
    srsrc: [47, 43],
    offen: bit(62),
    idxen: bit(63),
  }),
  encoding("MIMG", "110100", 3, { op: [21, 14], dmask: [25, 22], r128: bit(4) }),
  encoding("VSAMPLE", "111001", 3, { op: [21, 14], dmask: [25, 22] }),
];

export const ENCODINGS: Readonly<Record<Generation, readonly Encoding[]>> = {
  gfx900: GFX900,
  gfx906: GFX900,
  gfx908: GFX900,
  gfx90a: sinceGfx90a({ lds: bit(13) }),
  gfx942: GFX942,
  gfx950: GFX942,
  "gfx10.3": GFX10,
  gfx11: GFX11,
  gfx12: GFX12,
};

export const encodingOf = (generation: Generation, firstDword: number): Encoding | undefined =>
  ENCODINGS[generation].find(({ mask, match }) => (firstDword & mask) === match);
