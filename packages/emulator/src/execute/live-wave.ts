import type { ThreadLocation } from "../diagnose/location.ts";
import { type Dim3, sizeOfGroup, volume } from "../grid.ts";
import type { Traffic } from "../isa/index.ts";
import { DWORD_RANGE, FAST_MEMORY, Field, MAX_CALLS, Occasion, rowOffset, WaitCount } from "../layout.ts";
import type { BlockState, Trace, WaveView } from "../watch.ts";
import { lowestLane } from "./lanes.ts";
import { OpenWave } from "./open-wave.ts";
import type { CodeSite, Sites } from "./sites.ts";
import type { Wave } from "./wave.ts";

const CALL_DEPTH = Field.callDepth / 4;

/** A wave as watchers see it. */
export class LiveWave extends OpenWave implements WaveView {
  readonly slot: number;
  readonly index: number;
  block: BlockState;
  /** The instruction that its listeners are being told of. */
  site: CodeSite | undefined;
  readonly #sites: Sites;
  /** What is announced without a request. */
  readonly #announcements: number;
  /** The traces of the wave's outermost calls. The others are looked up only when a trace is asked for. */
  readonly #calls: Trace[] = [];

  constructor(wave: Wave, sites: Sites, slot: number, block: BlockState, announcements: number) {
    super(wave);
    this.#sites = sites;
    this.slot = slot;
    this.index = wave.get(Field.indexInGroup);
    this.block = block;
    this.#announcements = announcements;
    this.set(Field.view, slot);
    this.withdrawRequest();
  }

  get id(): number {
    return this.address;
  }

  /** Where its block is in the grid. */
  get position(): Dim3 {
    return [this.get(Field.position), this.get(Field.position + 4), this.get(Field.position + 8)];
  }

  get threads(): number {
    const { dispatch, position } = this.block;
    const blockSize = sizeOfGroup({ grid: dispatch.grid, groupSize: dispatch.blockSize }, position);
    const left = volume(blockSize) - this.index * this.size;
    return Math.max(0, Math.min(left, this.size));
  }

  get scratchAddress(): number {
    return this.getWide(Field.scratchAddress);
  }

  scalar(register: number): number {
    return this.get(4 * register);
  }

  vector(register: number, lane: number): number {
    return this.get(rowOffset(register, this.size) + 4 * lane);
  }

  setVector(register: number, lane: number, value: number): void {
    this.set(rowOffset(register, this.size) + 4 * lane, value);
  }

  waitCount(traffic: Traffic): number {
    return this.dwords[WaitCount[traffic] / 4] as number;
  }

  requestRun(): void {
    this.dwords[Field.announcements / 4] = this.#announcements | (1 << Occasion.run);
  }

  withdrawRequest(): void {
    this.dwords[Field.announcements / 4] = this.#announcements;
  }

  trace(): Trace {
    const depth = this.dwords[CALL_DEPTH] as number;
    return (this.site as CodeSite).traceUnder(
      depth > 0 ? this.#callAt(Math.min(depth, MAX_CALLS)) : undefined,
    );
  }

  #callAt(depth: number): Trace | undefined {
    const calls = this.#calls;
    while (calls.length < depth) {
      const call = this.#sites.at(this.getWide(Field.callStack + 8 * calls.length), this.variant);
      if (!call) break;
      calls.push(call.traceUnder(calls.at(-1)));
    }
    return calls[depth - 1];
  }

  /** Keeps precise code from telling of scalar loads from a range, for which there is a field. */
  leaveUnheard(field: number, address: number, size: number): void {
    const offset = address - FAST_MEMORY;
    this.set(field, offset);
    this.set(field + 4, offset >= 0 && offset < DWORD_RANGE ? size : 0);
  }

  locate(lane = lowestLane(this.execLow, this.execHigh)): ThreadLocation {
    const { dispatch, position } = this.block;
    // Code that saves registers runs with lanes that have no thread.
    const thread = this.index * this.size + (lane < this.threads ? lane : 0);
    return dispatch.locate(position, thread, this.trace());
  }

  /** The wave is about to make a call, which takes the place of any that it has returned from. */
  willCall(): void {
    const depth = this.get(Field.callDepth);
    while (this.#calls.length > depth) this.#calls.pop();
  }
}
