/**
 * Finds values that were never written and that come to matter. It keeps a shadow bit for each bit of registers and
 * memory. While a wave's registers are all defined, which is most of the time, it only looks at what the wave loads.
 */

import {
  type AccessListener,
  type AccessOperands,
  type AllocationOptions,
  accessOperandsOf,
  type BlockState,
  type DispatchState,
  type Listener,
  type MemoryInstruction,
  type Run,
  type Site,
  type Spans,
  type WaveView,
} from "@gpu/emulator";
import type { Check, CheckContext, CheckFactory } from "../check.ts";
import { threadIn } from "../runs.ts";
import { describeUse } from "./describe.ts";
import { RunFlow, type Use } from "./flow.ts";
import { BlockSet, GlobalShadow } from "./global.ts";
import { hostcallBufferOf, stackPointerScale } from "./kernel.ts";
import { RegisterShadow } from "./registers.ts";
import { LdsShadow, type ShadowSpace, StackShadow } from "./spaces.ts";
import { load, store, storedContents, type Transfer, update } from "./transfers.ts";

/** LLVM's calling convention keeps the return address in s[30:31], and the stack pointer in s32. */
const RETURN_ADDRESS = 30;
const STACK_POINTER = 32;

class WaveShadow {
  readonly registers = new RegisterShadow();
  readonly stack = new StackShadow();
  /** The first wave of a block lends this to them all. */
  readonly ownLds = new LdsShadow();
  lds = this.ownLds;
}

class UninitialisedCheck implements Check {
  readonly requestsRuns = true;
  readonly ignoresArguments = true;
  readonly #context: CheckContext;
  readonly #waves: WaveShadow[] = [];
  readonly #global: GlobalShadow;
  readonly #sharedBlocks = new BlockSet();
  readonly #hostCallBuffers = new BlockSet();
  readonly #stackPointerScales = new WeakMap<DispatchState, number>();

  constructor(context: CheckContext) {
    this.#context = context;
    this.#global = new GlobalShadow(context.budget);
  }

  allocated(address: bigint, size: number, { isPrivate }: AllocationOptions): void {
    const start = Number(address);
    (isPrivate ? this.#global.privateBlocks : this.#sharedBlocks).add({ start, end: start + size });
    if (isPrivate) this.#global.forgetRange(start, size);
  }

  freed(address: bigint, size: number): void {
    const start = Number(address);
    for (const blocks of [this.#global.privateBlocks, this.#sharedBlocks, this.#hostCallBuffers])
      blocks.delete({ start, end: start + size });
    this.#global.defineRange(start, size);
  }

  viewed(address: bigint, size: number): void {
    this.#global.defineRange(Number(address), size);
  }

  mailboxesMarked(address: bigint): void {
    this.#noteHostCallBuffer(Number(address));
  }

  heapAllocated(address: number, size: number): void {
    this.#global.forgetRange(address, size);
  }

  /** A use after free is another check's to report. */
  heapFreed(address: number, size: number): void {
    this.#global.defineRange(address, size);
  }

  dispatchStarted(dispatch: DispatchState): void {
    this.#stackPointerScales.set(dispatch, stackPointerScale(dispatch));
    this.#noteHostCallBuffer(hostcallBufferOf(dispatch, this.#context.inspector.images));
  }

  blockStarted({ views, dispatch }: BlockState): void {
    let lds: LdsShadow | undefined;
    for (const { slot } of views) {
      this.#waves[slot] ??= new WaveShadow();
      const shadow = this.#waves[slot];
      lds ??= shadow.ownLds;
      shadow.lds = lds;
      shadow.registers.defineAll();
      shadow.stack.reset(dispatch.waveSize, dispatch.stackBytes);
    }
    lds?.reset(dispatch.ldsBytes);
  }

  watchRun(run: Run): Listener {
    let flow: RunFlow | undefined;
    return (wave) => {
      const { registers } = this.#shadowOf(wave);
      if (registers.isAllDefined) return;
      wave.requestRun();
      flow ??= new RunFlow(run);
      const use = flow.follow(wave, registers);
      if (use) this.#report(wave, use);
    };
  }

  /** At a return, the frames above the caller's are gone. */
  watch({ instruction }: Site): Listener | undefined {
    const isJump = instruction.kind === "alu" && instruction.operation.flow === "indirectJump";
    const target = isJump ? instruction.src[0] : undefined;
    if (target?.kind !== "sgpr" || target.index !== RETURN_ADDRESS) return undefined;
    return (wave) => {
      const scale = this.#stackPointerScales.get(wave.block.dispatch) ?? 1;
      this.#shadowOf(wave).stack.forgetFrom(wave.scalar(STACK_POINTER) / scale);
    };
  }

  watchAccess(site: Site): AccessListener {
    const operands = accessOperandsOf(site.instruction as MemoryInstruction);
    return (wave, spans) => {
      const shadow = this.#shadowOf(wave);
      const { space, action } = spans;
      const memory = space === "global" ? this.#global : space === "lds" ? shadow.lds : shadow.stack;
      if (action === "load") {
        if (!memory.isDefined(spans)) load(this.#transfer(wave, spans, memory, operands));
      } else if (action === "store") {
        if (this.#storesUndefined(wave, operands))
          this.#storeUndefined(this.#transfer(wave, spans, memory, operands), site);
        else memory.define(spans);
      } else if (!shadow.registers.isAllDefined || !memory.isDefined(spans)) {
        update(this.#transfer(wave, spans, memory, operands));
      }
    };
  }

  #noteHostCallBuffer(address: number | undefined): void {
    const block = address && this.#sharedBlocks.find(address);
    if (block) this.#hostCallBuffers.add(block);
  }

  #shadowOf({ slot }: WaveView): WaveShadow {
    return this.#waves[slot] as WaveShadow;
  }

  #storesUndefined(wave: WaveView, { data }: AccessOperands): boolean {
    const { registers } = this.#shadowOf(wave);
    if (registers.isAllDefined) return false;
    for (const value of data) if (registers.firstUndefined(value, wave)) return true;
    return false;
  }

  #transfer(wave: WaveView, spans: Spans, memory: ShadowSpace, operands: AccessOperands): Transfer {
    const { space, bytes } = spans;
    // Undefined bits may be about to reach the registers.
    wave.requestRun();
    return {
      wave,
      spans,
      memory,
      operands,
      registers: this.#shadowOf(wave).registers,
      originate: (address, lane) => {
        return {
          block: wave.block,
          thread: threadIn(wave, lane),
          trace: wave.trace(),
          space,
          address,
          bytes,
        };
      },
    };
  }

  #storeUndefined(transfer: Transfer, site: Site): void {
    const { wave, spans } = transfer;
    store(transfer);
    if (spans.space !== "global" || !this.#hostCallBuffers.find(spans.addresses[0] as number)) return;
    const uses = new Map<Use["origin"], Use>();
    for (const { piece, bits, origin } of storedContents(transfer)) {
      if (bits !== 0 && origin && !uses.has(origin))
        uses.set(origin, { kind: "host-call", site, lane: piece.lane, origin });
    }
    for (const use of uses.values()) this.#report(wave, use);
  }

  /** One read is one mistake, however much goes on to depend on it. */
  #report(wave: WaveView, use: Use): void {
    if (!use.origin.isExcused)
      this.#context.report(use.origin.trace.id, () => describeUse(this.#context, wave, use));
    this.#shadowOf(wave).registers.defineAll(use.origin);
  }
}

export const checkUninitialised: CheckFactory = (context) => new UninitialisedCheck(context);
