import type { ThreadLocation } from "../diagnose/location.ts";
import { sizeOfGroup, volume } from "../grid.ts";
import { Field, MAX_CALLS, rowOffset } from "../layout.ts";
import type { BlockState, Trace, WaveView } from "../watch.ts";
import { lowestLane } from "./lanes.ts";
import { OpenWave } from "./open-wave.ts";
import type { CodeSite, Sites } from "./sites.ts";
import type { Wave } from "./wave.ts";

/** A wave as watchers see it. */
export class LiveWave extends OpenWave implements WaveView {
  readonly slot: number;
  readonly index: number;
  block: BlockState;
  /** The instruction that its listeners are being told of. */
  site: CodeSite | undefined;
  readonly #sites: Sites;
  /** The traces of the wave's outermost calls. The others are looked up only when a trace is asked for. */
  readonly #calls: Trace[] = [];

  constructor(wave: Wave, sites: Sites, slot: number, block: BlockState) {
    super(wave);
    this.#sites = sites;
    this.slot = slot;
    this.index = wave.get(Field.indexInGroup);
    this.block = block;
  }

  get id(): number {
    return this.address;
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

  trace(): Trace {
    const depth = this.dwords[Field.callDepth / 4] as number;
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
