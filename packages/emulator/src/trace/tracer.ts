/** Tells probes of each run that a wave starts. Traced code has written all of its registers by then. */

import type { OpenWave } from "../execute/open-wave.ts";
import type { CodeSite } from "../execute/sites.ts";
import type { Watching } from "../execute/watching.ts";
import type { Instruction } from "../isa/index.ts";
import { Area, Field } from "../layout.ts";
import { memo } from "../memo.ts";
import type { HostAddressSpace } from "../memory/address-space.ts";
import { unpackVariant } from "../variant.ts";
import type { Listener, Site } from "../watch.ts";
import { Understudy } from "./rehearsal.ts";
import type { Run, RunWatcher, Step } from "./run.ts";
import { describeStep } from "./steps.ts";

/** The runs are kept in a hash table, by the low bits of their address. This is a power of two. */
const BUCKETS = 16_384;

/** A run's listeners, with what tells it from the others in its bucket. */
interface WatchedRun {
  readonly start: CodeSite;
  readonly length: number;
  readonly variant: number;
  readonly listeners: readonly Listener[];
  readonly next: WatchedRun | undefined;
}

export class Tracer {
  readonly #space: HostAddressSpace;
  readonly #watching: Watching;
  readonly #watchers: readonly RunWatcher[];
  readonly #buckets = new Array<WatchedRun | undefined>(BUCKETS).fill(undefined);
  /** The decoder gives the same object each time that it meets an instruction. */
  readonly #stepsFor = memo((_variant: number) => new WeakMap<Instruction, Step>());
  #epoch = 0;
  #understudy: Understudy | undefined;

  constructor(space: HostAddressSpace, watching: Watching, watchers: readonly RunWatcher[]) {
    this.#space = space;
    this.#watching = watching;
    this.#watchers = watchers;
  }

  /** The run starts at the wave's pc, and `Field.request` has its number of instructions. */
  announceRun(address: number): void {
    const wave = this.#watching.viewOf(address);
    const watched = this.#find(wave);
    if (!watched) return;
    wave.site = watched.start;
    const { listeners } = watched;
    for (let at = 0; at < listeners.length; at++) (listeners[at] as Listener)(wave);
  }

  #find(wave: OpenWave): WatchedRun | undefined {
    const epoch = wave.words[Area.codeEpoch / 4] as number;
    if (epoch !== this.#epoch) this.#buckets.fill(undefined);
    this.#epoch = epoch;

    const { dwords, variant } = wave;
    const low = dwords[Field.pc / 4] as number;
    const high = dwords[Field.pc / 4 + 1] as number;
    const length = dwords[Field.request / 4] as number;
    const bucket = (low >>> 2) & (BUCKETS - 1);
    for (let each = this.#buckets[bucket]; each; each = each.next)
      if (each.start.isAt(low, high, variant) && each.length === length && each.variant === variant)
        return each;
    const watched = this.#watch(wave.pc, length, variant, this.#buckets[bucket]);
    if (watched) this.#buckets[bucket] = watched;
    return watched;
  }

  #watch(pc: number, length: number, variant: number, next: WatchedRun | undefined): WatchedRun | undefined {
    const start = this.#watching.sites.at(pc, variant);
    if (!start) return undefined;
    const sites: Site[] = [];
    for (let site: Site | undefined = start; site; site = sites.length < length ? site.next : undefined)
      sites.push(site);
    const run: Run = {
      sites,
      steps: sites.map(({ instruction }) => this.#stepOf(instruction, variant)),
      rehearse: ({ id }) => {
        this.#understudy ??= new Understudy(this.#space);
        this.#understudy.standInFor(id, variant, run);
        return this.#understudy;
      },
    };
    const listeners = this.#watchers.flatMap((watcher) => watcher.watchRun?.(run) ?? []);
    return { start, length, variant, listeners, next };
  }

  #stepOf(instruction: Instruction, variant: number): Step {
    const known = this.#stepsFor(variant);
    const step = known.get(instruction) ?? describeStep(instruction, unpackVariant(variant));
    known.set(instruction, step);
    return step;
  }
}
