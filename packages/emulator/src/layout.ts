/**
 * Where the machine's state lies. All of it is in one shared WebAssembly memory, the fast memory, so that any thread
 * can run any workgroup:
 *
 *     constant tables | the probes' hooks | each thread's code lookup | the allocation table | the heap
 *
 * The heap holds what programs are given. It also holds the waves and their LDS, which the allocation table never
 * marks, so that no program can reach them by address.
 */

import type { WaveSize } from "./isa/index.ts";

export const DWORD_RANGE = 2 ** 32;

/** The high dword of a device address says where it leads. Any other value is the embedder's memory. */
export const Aperture = { fast: 0x100, lds: 0x1_0000, scratch: 0x2_0000 } as const;

/** The device address of byte 0 of the WebAssembly memory. */
export const FAST_MEMORY = Aperture.fast * DWORD_RANGE;

export const MAX_THREADS = 128;
export const LOOKUP_BYTES = 2 ** 20;

/** The allocation table has a byte for each granule: see `memory/allocation-table.ts`. */
export const GRANULE_SHIFT = 6;
export const GRANULE = 1 << GRANULE_SHIFT;
export const READ_ONLY = 0x80;
/** The entry of a mailbox. Translated code takes it for a whole read-only granule, so stores go the slow way. */
export const MAILBOX = 0xff;

/** What precise code tells probes of: an instruction that is about to take effect, or the start of a stretch or a run. */
export const Occasion = { instruction: 0, stretch: 1, run: 2 } as const;
export type Occasion = (typeof Occasion)[keyof typeof Occasion];

/** A line of the table of hooks. Above the 48 bits of its pc is the length of a stretch or a run. */
export const HookLine = { pc: 0, lengthShift: 16, variant: 8, number: 12, bytes: 16 } as const;
export const HookNumber = { unknown: 0, idle: 1, first: 2 } as const;
/** Each dword of code has a line for each occasion, until the table wraps around. */
export const HOOK_LINES = 0x1_0000;
export const hookLineOffset = (pc: number, occasion: Occasion) =>
  ((pc + occasion) & (HOOK_LINES - 1)) * HookLine.bytes;

const hooks = 0x1_0000;
const lookups = hooks + HOOK_LINES * HookLine.bytes;
const allocationTable = lookups + MAX_THREADS * LOOKUP_BYTES;

export const PAGES = 0xffff;

export const Area = {
  /** This dword counts the times that code was unloaded or rewritten. */
  codeEpoch: 0x10,
  /** For each four-bit mask, four dwords of all ones or all zeros. */
  laneMasks: 0x100,
  /** The dwords 0 to 63. */
  laneIds: 0x200,
  /** A dword for each of the 64 resources of the global wave sync. */
  globalSync: 0x300,
  /** 4 KiB for the spans of the access that probes are being told of. */
  spans: 0x1000,
  hooks,
  lookups,
  allocationTable,
  heap: allocationTable + DWORD_RANGE / GRANULE,
  /** The heap stops short of the end, since a whole row may be read around an address. */
  heapEnd: (PAGES - 1) * 0x1_0000,
} as const;

/**
 * A wave starts with its scalar registers, which these number in dwords. Up to `exec` they are the operand codes of
 * the RDNA 2 manual's "Scalar ALU Operands", so the SGPRs come first.
 */
export const Slot = {
  vcc: 106,
  ttmp: 108,
  m0: 124,
  exec: 126,
  flatScratch: 128,
  xnackMask: 130,
  scc: 132,
  mode: 133,
  /** Instructions left before the wave is preempted. */
  fuel: 134,
  /** How often the wave has arrived at the workgroup's barrier. */
  arrivals: 135,
  /** Two dwords: where the wave goes on. */
  pc: 136,
  /** Two dwords, written when the wave asks for the time. */
  clock: 138,
  /** Two dwords: the last indirect jump, which is where to look if it led nowhere. */
  jumpedFrom: 140,
} as const;

/** How many of a wave's calls are recorded. Deeper ones are only counted. */
export const MAX_CALLS = 256;

const callStack = 0x400;

/** The parts of a wave, in bytes. The first ones are its {@link Slot}s. */
export const Field = {
  exec: 4 * Slot.exec,
  flatScratch: 4 * Slot.flatScratch,
  scc: 4 * Slot.scc,
  mode: 4 * Slot.mode,
  fuel: 4 * Slot.fuel,
  arrivals: 4 * Slot.arrivals,
  pc: 4 * Slot.pc,
  clock: 4 * Slot.clock,
  jumpedFrom: 4 * Slot.jumpedFrom,
  /** How many calls have not returned yet. */
  callDepth: 0x238,
  /** In a workgroup's first wave: the highest `Slot.arrivals` of them all, which only gfx12 asks about. */
  mostArrivals: 0x23c,
  /** gfx12 has no global wave sync, so this is the same dword: the phase that the wave waits to end, or else 0. */
  awaitedPhase: 0x23c,
  /** A {@link Status}. */
  status: 0x240,
  /** What the wave's code is translated for besides the mode, as `variant.ts` packs it. */
  isa: 0x244,
  lds: 0x248,
  ldsSize: 0x24c,
  scratch: 0x250,
  /** Bytes for each lane. */
  scratchSize: 0x254,
  /** The same as `scratchSize`, or 0 if the scratch is the embedder's, which only the slow path reaches. */
  fastScratchSize: 0x258,
  /** With `Status.waitingForHost`: what the host's clock must reach for the wave to go on. */
  heldUntil: 0x25c,
  scratchAddress: 0x260,
  /** Two dwords: the address of the region that the wave is in. Translated code holds only offsets from it. */
  regionStart: 0x268,
  /** The workgroup's x, y and z, then the wave's position in it. */
  position: 0x270,
  indexInGroup: 0x27c,
  /** The slow path's request: an address, the lane that asks, the low dword of its pc, and what to do. */
  address: 0x280,
  lane: 0x288,
  site: 0x28c,
  request: 0x290,
  /** Why the last slow access failed. */
  violation: 0x294,
  /** 64 bytes that the slow path fills or empties. */
  transfer: 0x2c0,
  /** Each is an offset in the fast memory and a size. Precise code does not tell of scalar loads from there. */
  unheardArguments: 0x3d0,
  unheardPacket: 0x3d8,
  /** Traced code tells of a stretch or a run only if the bit of its {@link Occasion} is set here. */
  announcements: 0x3e0,
  /** Under probes, the slot of the wave's view. */
  view: 0x3e4,
  /** The 64-bit address of each call instruction that has not returned, outermost first. */
  callStack,
  vectors: callStack + 8 * MAX_CALLS,
} as const;

/** The fields in which precise code counts a wave's waits on the counter of each kind of traffic. */
export const WaitCount = { load: 0x3f0, store: 0x3f4, lds: 0x3f8, scalar: 0x3fc } as const;

/** Instructions can name this many vector registers: 256 VGPRs, then 256 AGPRs. */
export const VECTOR_REGISTERS = 512;
/** The translator's own vector registers follow those that instructions can name. */
export const Hidden = {
  /** 32 copies that lanes read from each other. */
  snapshots: VECTOR_REGISTERS,
  /** 8 stand-ins for operands that `m0` chooses. */
  indexed: VECTOR_REGISTERS + 32,
  address: VECTOR_REGISTERS + 40,
  data: VECTOR_REGISTERS + 41,
  /** The operands of a matrix instruction, taken apart. */
  matrix: VECTOR_REGISTERS + 43,
} as const;

const MATRIX_ROWS = 144;

/** A vector register is a row of one dword for each lane. Scratch is laid out in such rows too. */
export const rowBytes = (waveSize: WaveSize) => 4 * waveSize;
export const rowOffset = (register: number, waveSize: WaveSize) =>
  Field.vectors + register * rowBytes(waveSize);
export const waveBytes = (waveSize: WaveSize) => rowOffset(Hidden.matrix + MATRIX_ROWS, waveSize);

/** Why a wave stopped running. */
export const Status = {
  ready: 0,
  sleeping: 1,
  atBarrier: 2,
  /** The wave goes on at code that this thread has not looked up. */
  untranslated: 3,
  ended: 4,
  /** The wave's pc is at an instruction that traps, or that is not emulated. */
  stuck: 5,
  /** `Field.violation` says why. */
  badAccess: 6,
  /** The wave has written to a mailbox, and waits for the host to look. */
  waitingForHost: 7,
} as const;
export type Status = (typeof Status)[keyof typeof Status];
