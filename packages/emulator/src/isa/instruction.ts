/**
 * The decoded form of an instruction. It is the same for every generation and every encoding: nothing here
 * says where a field sat, and no operand that an encoding leaves implicit is missing, bar the `exec` that masks
 * every vector instruction and the `scc` of scalar arithmetic.
 */
import type { AddressSpace, Fence, MatrixShape, Operation, Scope, WaitLimits } from "./operation.ts";

/**
 * How an instruction reads or writes an operand: `b` is plain bits or unsigned, `i` signed, `pk` two values side
 * by side, and `mask` one bit per lane. Anything wider than 64 bits is `b32`.
 */
export type OperandType =
  | "b16"
  | "f16"
  | "bf16"
  | "b32"
  | "f32"
  | "b64"
  | "i64"
  | "f64"
  | "pk_b16"
  | "pk_f16"
  | "pk_bf16"
  | "pk_b32"
  | "mask";

/** A two-dword operand names its low half: `vcc_lo` with `dwords: 2` is all of `vcc`. */
export type SpecialRegister =
  | "vcc_lo"
  | "vcc_hi"
  | "exec_lo"
  | "exec_hi"
  | "flat_scratch_lo"
  | "flat_scratch_hi"
  | "xnack_mask_lo"
  | "xnack_mask_hi"
  | "m0"
  | "null"
  | "scc"
  | "vccz"
  | "execz"
  | "shared_base"
  | "shared_limit"
  | "private_base"
  | "private_limit"
  | "pops_exiting_wave_id"
  | "lds_direct";

export type RegisterFile = "sgpr" | "ttmp" | "vgpr" | "agpr";

export type Location =
  | { readonly kind: RegisterFile; readonly index: number }
  | { readonly kind: "special"; readonly name: SpecialRegister }
  /** The unsigned bits that the instruction sees, `dwords` wide: inline constants, literals and immediates. */
  | { readonly kind: "constant"; readonly value: bigint };

/** A byte or half of a dword: SDWA's selectors, `op_sel`, true 16-bit registers, and every 16-bit result. */
export interface Part {
  readonly shift: 0 | 8 | 16 | 24;
  readonly bits: 8 | 16;
  /**
   * A source is moved down to bit 0 and extended by zero or by sign. In a destination the other bits become zero,
   * or the sign above the part and zero below it, or are preserved.
   */
  readonly rest: "zero" | "sign" | "preserve";
}

/** Where one of a packed instruction's two inputs comes from: element 0 or 1 of the operand. */
export interface Element {
  readonly index: 0 | 1;
  readonly neg: boolean;
}

export interface OperandModifiers {
  /** Applied first. A 16-bit source without one is the low half, with anything at all above it. */
  readonly part?: Part;
  /** Clears the sign bit of `type`. */
  readonly abs?: boolean;
  /** Flips the sign bit of `type`, after `abs`. */
  readonly neg?: boolean;
  /** Packed instructions only: the inputs of the low and the high result. */
  readonly elements?: readonly [Element, Element];
}

/** A register or a constant that an instruction names, with its modifiers. */
export type Operand = Location & OperandModifiers & { readonly type: OperandType; readonly dwords: number };

/** Data-parallel primitives: `src[0]` is read from another lane. */
export interface Dpp {
  /** For each lane of the wave, the lane that it reads, or -1 when that is out of range. */
  readonly lanes: readonly number[];
  /** Lanes that the row and bank masks allow to be written. */
  readonly writeMask: bigint;
  /** An out-of-range or inactive source reads as zero. Otherwise it leaves the reading lane unwritten. */
  readonly boundControl: boolean;
  /** Inactive lanes are read like active ones. */
  readonly fetchInactive: boolean;
}

/** How one opcode's operands differ from the plain form of its operation. */
export interface Form {
  /** The destination is also the last source, as in `v_fmac`. */
  readonly accumulates?: true;
  /** The destination is also the first source, as in `s_addk`. */
  readonly updatesDestination?: true;
  /** Both operands are read, and both are written. */
  readonly swaps?: true;
  /** The field `sdst` holds a source, as in `s_cmpk`. */
  readonly sourceInSdst?: true;
  readonly signedImmediate?: true;
  /** The opcode has no `op_sel`, and gives an inline constant to both halves. */
  readonly repeatsInlineConstant?: true;
  readonly readsVcc?: true;
  readonly writesExec?: true;
  /** `abs` and `neg` do nothing. Otherwise they act on the top bit even of an integer. */
  readonly ignoresSigns?: true;
  /** `op_sel` picks a byte of the first source, or else of the destination if there are two sources. */
  readonly byteInOpSel?: true;
  /** `neg` says which factors are signed. */
  readonly signsInNeg?: true;
  /** `op_sel` holds the `fetchInactive` and `boundControl` of a permutation. */
  readonly boundsInOpSel?: true;
  /** `op_sel_hi` says which sources are halves, as in `v_fma_mix`. */
  readonly mixed?: true;
  /** The bits of `omod`, `abs` and `neg` are a truth table. */
  readonly truthTableInModifiers?: true;
  /** `cbsz` and `blgp` give the types of A and B. */
  readonly typesInModifiers?: true;
  /** `blgp` negates A, B and C. */
  readonly signsInBlgp?: true;
  /** A 16-bit result clears the high half of its register. */
  readonly clearsHighHalf?: true;
  /** The result, or what is stored, is this half of a register. */
  readonly lowHalf?: true;
  readonly highHalf?: true;
  /** A compare-and-swap has its values in one register tuple, or has the expected one first. */
  readonly pairedData?: true;
  readonly expectedFirst?: true;
  /** The two offsets of a pair count 64 elements each. */
  readonly stride64?: true;
  /** What is loaded goes to LDS, as it does where the encoding's `lds` bit is set. */
  readonly intoLds?: true;
  /** Each 16 lanes load a matrix of such elements between them, and each lane gets one of its columns. */
  readonly transposesBytes?: true;
  readonly transposesHalves?: true;
  /** A scalar access's base is a buffer's descriptor. */
  readonly descriptor?: true;
}

/** What a matrix instruction's modifiers do, besides `clamp`. */
export interface MatrixModifiers {
  readonly factors: MatrixShape["factors"];
  /** In each group of 2^`cbsz` blocks, all take the A of block number `abid`. */
  readonly cbsz: number;
  readonly abid: number;
  /** Which of eight patterns moves B between groups of 16 lanes. */
  readonly blgp: number;
  /** Bits 0 and 1 negate the low halves of A and B, or all of a double, and bit 2 negates C. */
  readonly neg: number;
  /** Bits 0 and 1 negate their high halves, and bit 2 takes the absolute value of C first. */
  readonly negHi: number;
  /** gfx11 has one 16-bit element of C and D in each dword, and this puts it in the high half. */
  readonly isHighHalf: boolean;
}

interface Decoded {
  readonly operation: Operation;
  readonly form: Form;
  /** What LLVM calls the instruction on this target, without an encoding suffix. It is only for messages. */
  readonly mnemonic: string;
  /** In bytes, with any literal. */
  readonly size: number;
}

/** Scalar and vector arithmetic, moves between lanes, and program control. */
export interface AluInstruction extends Decoded {
  readonly kind: "alu";
  /** The result, then any carry-out. A comparison's mask is `dst[0]`; `v_cmpx` lists `exec_lo` last. */
  readonly dst: readonly Operand[];
  /** In the manual's order, with accumulators, constants, carry-ins and condition masks spelled out. */
  readonly src: readonly Operand[];
  readonly clamp?: boolean;
  /** The output modifier: what a float result is multiplied by. */
  readonly scale?: 0.5 | 2 | 4;
  readonly dpp?: Dpp;
  /** The forms of `v_permlane` only; as in {@link Dpp}. */
  readonly permute?: Pick<Dpp, "boundControl" | "fetchInactive">;
  /** `v_bitop3` only: bit 4a + 2b + c is the result for bits a, b and c of the sources. */
  readonly truthTable?: number;
  /** Matrix instructions only. Their sources are A, B and C. */
  readonly matrix?: MatrixModifiers;
  /** Dot products of mixed signs only. */
  readonly signedSources?: readonly boolean[];
}

/** Two vector instructions that read all their sources before either writes. */
export interface DualInstruction extends Decoded {
  readonly kind: "dual";
  readonly halves: readonly [AluInstruction, AluInstruction];
}

/** Loads, stores and atomics. */
export interface MemoryInstruction extends Decoded {
  readonly kind: "memory";
  readonly space: AddressSpace;
  /** Absent from stores and from atomics that return nothing. */
  readonly dst?: Operand;
  /** What is stored. A compare-and-swap always has two: the new value, then the expected one. */
  readonly data: readonly Operand[];
  /** Scalar base: a 64-bit address, a 32-bit scratch offset, or a four-dword buffer resource. */
  readonly base?: Operand;
  /** Per lane: a 64-bit address, or an unsigned 32-bit offset. */
  readonly address?: Operand;
  /** Per lane: a buffer's record index. */
  readonly index?: Operand;
  readonly scalarOffset?: Operand;
  /** Signed, in bytes. */
  readonly offset: number;
  /** The second address of a `2addr` LDS instruction, in bytes. */
  readonly secondOffset?: number;
  /** How far the cache policy makes the access coherent. Atomic and volatile loads have a scope, and plain ones none. */
  readonly scope?: Scope;
  readonly nonTemporal?: true;
  /** A load straight into LDS has no `dst`. This is the store that it ends with, which names no data. */
  readonly intoLds?: MemoryInstruction;
}

export interface WaitInstruction extends Decoded {
  readonly kind: "wait";
  readonly limits: WaitLimits;
  /** A register whose value is added to the limit. */
  readonly added?: Operand;
}

export interface FenceInstruction extends Decoded {
  readonly kind: "fence";
  readonly fence: Fence;
}

/** Delays, prefetches and the like, which change only how long a program takes. */
export interface HintInstruction extends Decoded {
  readonly kind: "hint";
}

/** An instruction that LLVM knows and that is out of scope: image, graphics and the like. */
export interface RefusedInstruction extends Decoded {
  readonly kind: "refused";
  /** Completes "<mnemonic> is …", as in "an image instruction". */
  readonly reason: string;
}

/** `v_illegal`, or bits that are no instruction on this target, whose mnemonic is their first dword in hexadecimal. */
export interface IllegalInstruction extends Decoded {
  readonly kind: "illegal";
}

/** A decoded instruction, in the one form that all generations share. */
export type Instruction =
  | AluInstruction
  | DualInstruction
  | MemoryInstruction
  | WaitInstruction
  | FenceInstruction
  | HintInstruction
  | RefusedInstruction
  | IllegalInstruction;

/** Decodes one instruction. `fetch(n)` gives its nth dword, and is only asked for dwords that belong to it. */
export type Decoder = (fetch: (dword: number) => number) => Instruction;
