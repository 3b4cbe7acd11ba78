/**
 * How a probe watches instructions at speed. It is asked once about each instruction, and answers with a listener that
 * is called whenever a wave gets there. Nothing is allocated for such a call: the listener reads live views.
 */

import type { ThreadLocation } from "./diagnose/location.ts";
import type { Dim3 } from "./grid.ts";
import type { Counter, Generation, Instruction, Traffic, WaveSize } from "./isa/index.ts";

/** An instruction at its address. */
export interface Site {
  readonly pc: number;
  readonly instruction: Instruction;
  readonly generation: Generation;
  readonly waveSize: WaveSize;
  /** The wait counter on which this generation counts each kind of traffic. */
  readonly counters: Readonly<Record<Traffic, Counter>>;
  /** The instruction after this one in memory, if there is code there. */
  readonly next: Site | undefined;
  /** Where a direct branch, jump or call leads. */
  readonly target: Site | undefined;
  /** The instruction at another address, as the same wave would decode it. */
  at(pc: number): Site | undefined;
}

/**
 * A site, with the calls that led to it. A machine makes one object for each, so it can be kept and compared. A
 * recursion is cut back to its outermost call, which keeps their number small.
 */
export interface Trace {
  /** Traces are numbered from 0 in the order in which they are first asked for. */
  readonly id: number;
  readonly site: Site;
  /** The call that this code runs under. The kernel's own code has none. */
  readonly caller: Trace | undefined;
  /** The site's address, and then that of each call. */
  readonly stack: readonly number[];
}

/** A dispatch, from its start on. It can be kept. */
export interface DispatchState {
  /** The demangled name. */
  readonly kernel: string;
  readonly generation: Generation;
  readonly waveSize: WaveSize;
  /** The addresses of the AQL packet and of the kernel descriptor. */
  readonly packet: number;
  readonly descriptor: number;
  /** These two sizes count threads. */
  readonly grid: Dim3;
  readonly blockSize: Dim3;
  readonly ldsBytes: number;
  /** The size of each lane's stack. */
  readonly stackBytes: number;
  /** Where the kernel's arguments are, and how many bytes its descriptor says that they have. */
  readonly argumentsAt: number;
  readonly argumentBytes: number;
  /** Whether all the waves of a block use one vector cache, as on CDNA and in RDNA's CU mode. */
  readonly blockSharesCache: boolean;
  /** Names thread number `thread` of the block at a position, at a trace. It searches symbol tables, so it is slow. */
  locate(block: Dim3, thread: number, trace: Trace): ThreadLocation;
  /** The device's own bytes, if they are all in one allocation or mapping. */
  view(address: number, size: number): Uint8Array | undefined;
}

/** A block. Only its dispatch and its position hold once it has ended. */
export interface BlockState {
  readonly dispatch: DispatchState;
  readonly position: Dim3;
  /** The `id` of each of its waves. */
  readonly waves: readonly number[];
  readonly views: readonly WaveView[];
  /** Its LDS, which starts with whatever an earlier block left there. A probe may write to it. */
  readonly lds: Uint8Array;
}

/** A resident wave as it is now. The same object serves a later wave once this one's block has ended. */
export interface WaveView {
  /** The same as `WaveState.id`. */
  readonly id: number;
  /** A small number that no other resident wave has, by which a probe can keep the wave's state in an array. */
  readonly slot: number;
  readonly block: BlockState;
  /** The wave's position in its block. Its first thread is number `index * size`. */
  readonly index: number;
  readonly size: WaveSize;
  /** How many of its lanes have a thread. */
  readonly threads: number;
  /** The device address of the memory that holds all of its lanes' stacks. GCC's code reaches it as global memory. */
  readonly scratchAddress: number;
  /** A bit for each active lane, as two signed dwords. In a wave of 32 the high one is 0. */
  readonly execLow: number;
  readonly execHigh: number;
  /** A scalar register by its operand code, which for an SGPR is its number. */
  scalar(register: number): number;
  /** One lane of a vector register. AGPRs are numbered from 256. */
  vector(register: number, lane: number): number;
  /** Sets one lane of a vector register. Only a listener at a return may do this, to give a function's result. */
  setVector(register: number, lane: number, value: number): void;
  /**
   * Counts the wave's waits on the counter of a kind of traffic. Only a change in it means anything, and a probe that
   * looks for one at the wave's next event need not listen to waits.
   */
  waitCount(traffic: Traffic): number;
  /** Has the wave's next run announced, for a probe that `requestsRuns`. */
  requestRun(): void;
  /** The instruction that a listener is being told of, with the calls that led to it. */
  trace(): Trace;
  /** Names the thread in `lane`, or else in the first active one, at that instruction. */
  locate(lane?: number): ThreadLocation;
}

/**
 * The bytes that a wave is about to touch in one space, as spans. In a span, consecutive lanes touch either consecutive
 * elements or all the same one, so most accesses have one span. The object is valid only during the call.
 *
 * An instruction is heard once for each address of a pair, once for each space that its flat addresses lead to, and
 * once for each dword of a buffer's elements. It is not heard if it touches nothing.
 */
export interface Spans {
  readonly space: "global" | "lds" | "scratch";
  readonly action: "load" | "store" | "atomic";
  /** The size of one lane's element. */
  readonly bytes: number;
  /** Where the element starts in the instruction's result or data. In a pair's second half it is `bytes`, and a store has `data[1]`. */
  readonly dataOffset: number;
  /** How many entries of the arrays are in use. They are in the order of the lanes. */
  readonly count: number;
  /** A device address, an offset in the block's LDS, or an offset in each lane's own stack. */
  readonly addresses: Float64Array;
  /** How many bytes the span covers. If that is `bytes`, all of its lanes have the same address. */
  readonly lengths: Int32Array;
  /** The lowest address of all the spans, and the one after their highest. */
  readonly start: number;
  readonly end: number;
  /** A scalar access has one span of one lane, which is the first active one. */
  readonly firstLanes: Int32Array;
  readonly laneCounts: Int32Array;
  /** For a store, the byte that a lane writes at `offset` in its element. It is NaN if it has yet to be loaded. */
  storedByte(lane: number, offset: number): number;
}

/** One lane's access to memory that is not there, or that it may not write. */
export interface Violation {
  readonly lane: number;
  readonly space: "global" | "lds";
  readonly action: "load" | "store" | "atomic";
  /** A device address, or an offset in the block's LDS. */
  readonly address: number;
  readonly bytes: number;
  readonly isReadOnly: boolean;
}

/** Listeners are called before the instruction takes effect, so they also hear of an access that is about to fault. */
export type Listener = (wave: WaveView) => void;
/** Hears of each access that one instruction makes, once for each wave. */
export type AccessListener = (wave: WaveView, spans: Spans) => void;

/** Each of these is asked when a wave first gets to a site, and again if the code has been unloaded or rewritten. */
export interface Watcher {
  /** It is asked about accesses and other traffic, waits, fences, barriers, calls, returns and `s_endpgm`. */
  watch?(site: Site): Listener | undefined;
  /** It is asked about loads, stores and atomics. These listeners are called after those of `watch`. A load straight
   * into LDS is asked about a second time, as a site at the same address whose instruction is its store. */
  watchAccess?(site: Site): AccessListener | undefined;
  /**
   * Says that the listeners need not hear of scalar loads from the dispatch's arguments and its packet, which are half
   * the accesses of a short kernel. They may hear of them all the same.
   */
  readonly ignoresArguments?: boolean;
  /** The same as `globalSync`, with a view of the wave. */
  watchGlobalSync?(wave: WaveView, resource: number, phase: "signal" | "wait"): void;
  /** It is asked about each access that would fault. If it returns true, a load gives zeros and a store is dropped. */
  forgive?(wave: WaveView, violation: Violation): boolean;
}
