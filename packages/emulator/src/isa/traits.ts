/** How the generations differ, besides their opcodes and the positions of their fields. */
import type { Counter, MemoryEffect, Scope, Traffic, WaitFields } from "./operation.ts";
import type { Generation } from "./targets.ts";

/** The registers of `s_getreg` and `s_setreg`. `position` and `pending` stand for several that always read as zero. */
export type HardwareRegister =
  | "mode"
  | "status"
  | "privilegedStatus"
  | "exceptions"
  | "position"
  | "pending"
  | "memoryBases"
  | "scratchLow"
  | "scratchHigh"
  | "cyclesLow"
  | "cyclesHigh";

/** Whose way of adding up products a generation has. `semantics/sums` describes each. */
export type SumModel = "cdna1" | "cdna2" | "cdna3" | "rdna3" | "rdna4";

export interface Traits {
  readonly hasWave32: boolean;
  /** The most LDS that a workgroup can have. */
  readonly ldsBytes: number;
  /** Its registers can have error correction, which a target's `sramecc` turns on or off. */
  readonly hasSramEcc: boolean;
  /** A thread's x, y and z share one register. */
  readonly packsThreadIds: boolean;
  /** Operand codes 102 to 105 name `flat_scratch` and `xnack_mask`, and not SGPRs. */
  readonly namesFlatScratch: boolean;
  /** The operand code of `m0`. `null` has the other of 124 and 125. */
  readonly m0Code: 124 | 125;
  readonly hasSdwa: boolean;
  /** DPP either crosses rows of 16 lanes, or has its eight-lane form and can read inactive lanes. */
  readonly dppCrossesRows: boolean;
  /** The short encodings name the high half of a register by the top bit of its number. */
  readonly namesHalves: boolean;
  /** Flat and buffer offsets have a sign, as global and scratch ones always do. */
  readonly hasSignedOffsets: boolean;
  /** Where no bit switches a scratch address off, the second "off" code of `saddr` means that there is neither. */
  readonly hasScratchWithoutAddress: boolean;
  /** Without these two bits of the mode register, the hardware behaves as if both were set. */
  readonly hasIeeeAndClampModes: boolean;
  /** An output modifier applies in every mode, and not only outside IEEE mode where results are flushed. */
  readonly alwaysScalesResults: boolean;
  readonly sums: SumModel;
  /** The 8-bit floats are those of the Open Compute Project, or else have no infinities and no negative zero. */
  readonly hasOcpFloats: boolean;
  /** `s_set_gpr_idx_on` and `s_setvskip` exist, and bits 27 and 28 of the mode register are their switches. */
  readonly hasIndexMode: boolean;
  /** The bits of the mode register that `s_setreg` may not set. */
  readonly unemulatedModeBits: number;
  /** The message that frees a wave's registers before it ends. */
  readonly deallocationMessage?: number;
  /** How many lanes of a wave64 can reach each other through `ds_permute` and `ds_bpermute`. */
  readonly crossbarLanes: 32 | 64;
  /** A buffer's OOB_SELECT field chooses its range check. Otherwise the instruction's form does. */
  readonly selectsRangeCheck: boolean;
  /** The bytes of a swizzled element for each value of bits 63 and 62 of a buffer's descriptor, or 0 for none. */
  readonly swizzleElements: readonly number[];
  readonly counters: Readonly<Record<Traffic, Counter>>;
  readonly combinedWait: WaitFields | "idle";
  readonly hardwareRegisters: Readonly<Record<number, HardwareRegister>>;
  /** The scope that a cache policy gives. `near` is the bit `glc` or `sc0`, and `far` is the `scope` field. */
  scopeOf(action: MemoryEffect["action"] | "fence", near: number, far: number): Scope | undefined;
}

const SCOPES = [undefined, "workgroup", "device", "system"] as const;

/** The manuals list these under "Mode Register": DEBUG, then EXCP_EN. */
const TRAP_ENABLES = 0x3f_f800;
const GPR_IDX_EN = 1 << 27;
const VSKIP = 1 << 28;

const GFX90A: Traits = {
  hasWave32: false,
  ldsBytes: 64 * 1024,
  hasSramEcc: true,
  packsThreadIds: true,
  namesFlatScratch: true,
  m0Code: 124,
  hasSdwa: true,
  dppCrossesRows: true,
  namesHalves: false,
  hasSignedOffsets: false,
  hasScratchWithoutAddress: false,
  hasIeeeAndClampModes: true,
  alwaysScalesResults: false,
  sums: "cdna2",
  hasOcpFloats: false,
  hasIndexMode: true,
  unemulatedModeBits: TRAP_ENABLES | GPR_IDX_EN | VSKIP,
  crossbarLanes: 64,
  selectsRangeCheck: false,
  swizzleElements: [0, 0, 4, 4],
  counters: { load: "vm", store: "vm", lds: "lgkm", scalar: "lgkm" },
  combinedWait: {
    vm: [
      [3, 0],
      [15, 14],
    ],
    exp: [[6, 4]],
    lgkm: [[11, 8]],
  },
  hardwareRegisters: {
    1: "mode",
    2: "status",
    3: "exceptions",
    4: "position",
    7: "pending",
    15: "memoryBases",
  },
  scopeOf(action, near, far) {
    if (far || action === "fence") return "system";
    return near && action === "load" ? "device" : undefined;
  },
};

const GFX906: Traits = { ...GFX90A, packsThreadIds: false, sums: "cdna1" };

const GFX942: Traits = {
  ...GFX90A,
  sums: "cdna3",
  hardwareRegisters: { ...GFX90A.hardwareRegisters, 20: "position" },
  scopeOf: (action, near, far) => SCOPES[action === "atomic" ? 3 * far : near + 2 * far],
};

const GFX950: Traits = { ...GFX942, ldsBytes: 160 * 1024, hasOcpFloats: true };

const GFX10: Traits = {
  ...GFX90A,
  hasWave32: true,
  hasSramEcc: false,
  packsThreadIds: false,
  namesFlatScratch: false,
  dppCrossesRows: false,
  hasScratchWithoutAddress: true,
  hasIndexMode: false,
  unemulatedModeBits: TRAP_ENABLES,
  crossbarLanes: 32,
  selectsRangeCheck: true,
  counters: { ...GFX90A.counters, store: "vs" },
  combinedWait: {
    vm: [
      [3, 0],
      [15, 14],
    ],
    exp: [[6, 4]],
    lgkm: [[13, 8]],
  },
  hardwareRegisters: {
    ...GFX90A.hardwareRegisters,
    20: "scratchLow",
    21: "scratchHigh",
    23: "position",
    24: "position",
    28: "pending",
    29: "cyclesLow",
  },
  scopeOf: (action, near, far) => (near && action === "load" ? SCOPES[1 + far] : undefined),
};

const GFX11: Traits = {
  ...GFX10,
  packsThreadIds: true,
  sums: "rdna3",
  m0Code: 125,
  deallocationMessage: 3,
  hasSdwa: false,
  namesHalves: true,
  swizzleElements: [0, 4, 4, 16],
  combinedWait: { vm: [[15, 10]], exp: [[2, 0]], lgkm: [[9, 4]] },
  scopeOf(action, near, far) {
    // LLVM marks a volatile access with `dlc`, and an atomic load of any scope with `glc` alone.
    if (far && action !== "atomic") return "system";
    return near && action === "load" ? "device" : undefined;
  },
};

const GFX12: Traits = {
  ...GFX11,
  hasSignedOffsets: true,
  hasIeeeAndClampModes: false,
  alwaysScalesResults: true,
  sums: "rdna4",
  hasOcpFloats: true,
  unemulatedModeBits: 0,
  crossbarLanes: 64,
  counters: { load: "load", store: "store", lds: "ds", scalar: "km" },
  combinedWait: "idle",
  hardwareRegisters: {
    ...GFX11.hardwareRegisters,
    4: "privilegedStatus",
    17: "exceptions",
    18: "exceptions",
    19: "exceptions",
    30: "cyclesHigh",
  },
  scopeOf: (_action, _near, far) => SCOPES[far],
};

export const TRAITS: Readonly<Record<Generation, Traits>> = {
  gfx90a: GFX90A,
  gfx942: GFX942,
  "gfx10.3": GFX10,
  gfx11: GFX11,
  gfx12: GFX12,
  gfx900: { ...GFX906, hasSramEcc: false },
  gfx906: GFX906,
  gfx908: GFX906,
  gfx950: GFX950,
};
