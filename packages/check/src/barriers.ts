/** The check `barriers`: lanes or waves that skip a barrier, and then go on to another. */

import type { BlockState, DispatchState, Listener, Site, Trace, WaveView } from "@gpu/emulator";
import type { Check, CheckContext } from "./check.ts";

/** OpenMP's runtimes park their workers at one barrier while the main thread passes others. These name their kernels. */
const OPENMP_KERNEL = /^__omp_offloading_|[.$]_omp_fn[.$]/;

const REMEDY =
  "every thread of a block must reach the same barriers: move this one out of the condition or loop";

/** The first wave to arrive at one of a block's barriers. */
interface Arrival {
  readonly number: number;
  readonly trace: Trace;
  readonly thread: number;
}

/** The wave in one of the machine's slots. Sets of lanes are two signed dwords, as `exec` is. */
interface WaveState {
  readonly block: BlockState;
  /** The block's last two barriers, the even one first. No wave is two barriers ahead of another. */
  readonly barriers: (Arrival | undefined)[];
  readonly isExempt: boolean;
  arrivals: number;
  /** The lanes that were at its last barrier. */
  low: number;
  high: number;
  /** For each lane that has stayed away since, the barrier that it skipped first. */
  skipped: Map<number, Trace> | undefined;
}

export class Barriers implements Check {
  readonly ignoresArguments = true;
  readonly #context: CheckContext;
  readonly #waves: WaveState[] = [];
  readonly #exempt = new WeakSet<DispatchState>();

  constructor(context: CheckContext) {
    this.#context = context;
  }

  dispatchStarted(dispatch: DispatchState): void {
    if (OPENMP_KERNEL.test(dispatch.kernel)) this.#exempt.add(dispatch);
  }

  watch({ instruction }: Site): Listener | undefined {
    return instruction.operation.barrier?.includes("signal") ? (view) => this.#arrive(view) : undefined;
  }

  /** A block gets its state at its first barrier, so that one with none costs nothing. */
  #stateOf({ slot, block }: WaveView): WaveState {
    const known = this.#waves[slot];
    if (known?.block === block) return known;
    const barriers = [undefined, undefined];
    const isExempt = this.#exempt.has(block.dispatch);
    for (const view of block.views)
      this.#waves[view.slot] = {
        block,
        barriers,
        isExempt,
        arrivals: 0,
        low: -1,
        high: -1,
        skipped: undefined,
      };
    return this.#waves[slot] as WaveState;
  }

  #arrive(view: WaveView): void {
    const wave = this.#stateOf(view);
    if (wave.isExempt) return;
    const trace = view.trace();
    const { execLow, execHigh } = view;
    if (execLow !== wave.low || execHigh !== wave.high) this.#compareLanes(view, wave, trace);
    wave.low = execLow;
    wave.high = execHigh;

    const number = wave.arrivals++;
    const first = wave.barriers[number % 2];
    if (first?.number !== number)
      wave.barriers[number % 2] = { number, trace, thread: view.index * view.size };
    else if (first.trace !== trace) this.#reportWaves(view, first);
  }

  /** A lane that stays away from all further barriers has merely returned early. */
  #compareLanes(view: WaveView, wave: WaveState, trace: Trace): void {
    const { execLow, execHigh, size } = view;
    if (execLow === -1 && (execHigh === -1 || size === 32) && !wave.skipped) return;
    const skipped = wave.skipped ?? new Map<number, Trace>();
    wave.skipped = skipped;
    let hasReported = false;
    for (let lane = 0; lane < size; lane++) {
      const missed = skipped.get(lane);
      if ((((lane < 32 ? execLow : execHigh) >>> lane) & 1) === 0) {
        skipped.set(lane, missed ?? trace);
      } else if (missed) {
        if (!hasReported) this.#reportLane(view, lane, missed);
        hasReported = true;
        skipped.delete(lane);
      }
    }
  }

  #reportLane(view: WaveView, lane: number, missed: Trace): void {
    const { dispatch, position } = view.block;
    this.#context.report(`lane ${missed.id} ${view.trace().id}`, () => ({
      kind: "divergent-barrier",
      message: "a thread skips a barrier that its wave passes, and then waits at a later one",
      sites: [
        { action: "barrier reached", location: view.locate(lane) },
        {
          action: "earlier barrier skipped",
          location: dispatch.locate(position, view.index * view.size + lane, missed),
        },
      ],
      remedy: REMEDY,
    }));
  }

  #reportWaves(view: WaveView, { trace, thread }: Arrival): void {
    const { dispatch, position } = view.block;
    const ids = [trace.id, view.trace().id].sort();
    this.#context.report(`wave ${ids}`, () => ({
      kind: "divergent-barrier",
      message: "two waves of one block wait for each other at different barriers",
      sites: [
        { action: "barrier reached", location: view.locate() },
        { action: "other barrier reached", location: dispatch.locate(position, thread, trace) },
      ],
      remedy: REMEDY,
    }));
  }
}
