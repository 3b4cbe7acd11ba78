/** The sites and traces that watchers are told of. Each is made once, so that they can be compared by identity. */

import type { Instruction } from "../isa/index.ts";
import { Area, DWORD_RANGE, Field } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import { branchTarget } from "../translate/region/scan.ts";
import { ISA_BITS, unpackVariant } from "../variant.ts";
import type { Site, Trace } from "../watch.ts";
import { decodeAt } from "./fetch.ts";
import type { OpenWave } from "./open-wave.ts";

/** A power of two. */
const RECENT_SITES = 4096;

export class Sites {
  readonly #memory: Memory;
  readonly #known = new Map<number, CodeSite>();
  /** By the low bits of the pc, since a map is slow to look up a number as large as an address. */
  readonly #recent: (CodeSite | undefined)[] = Array.from({ length: RECENT_SITES });
  #epoch = 0;
  #siteCount = 0;
  #traceCount = 0;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** Where a wave is. */
  of(wave: OpenWave): CodeSite | undefined {
    const { dwords } = wave;
    const low = dwords[Field.pc / 4] as number;
    const line = (low >>> 2) & (RECENT_SITES - 1);
    const recent = this.#recent[line];
    const high = dwords[Field.pc / 4 + 1] as number;
    if (recent?.isAt(low, high, dwords[Field.isa / 4] as number) && this.#isCurrent) return recent;
    const site = this.at(wave.pc, wave.variant);
    this.#recent[line] = site;
    return site;
  }

  /** Returns nothing if there is no code there. */
  at(pc: number, variant: number): CodeSite | undefined {
    if (!this.#isCurrent) this.#forgetAll();
    const known = this.#known.get(pc);
    if (known?.variant === (variant & ISA_BITS)) return known;
    const instruction = decodeAt(this.#memory, pc, variant);
    const site = instruction && new CodeSite(this, this.#siteCount++, pc, variant, instruction);
    if (site) this.#known.set(pc, site);
    return site;
  }

  newTrace(site: Site, caller: Trace | undefined): Trace {
    return new CallTrace(this.#traceCount++, site, caller);
  }

  get #isCurrent(): boolean {
    return this.#memory.words[Area.codeEpoch / 4] === this.#epoch;
  }

  #forgetAll(): void {
    this.#epoch = this.#memory.words[Area.codeEpoch / 4] as number;
    this.#known.clear();
    this.#recent.fill(undefined);
  }
}

export class CodeSite implements Site {
  /** Sites are numbered from 0. */
  readonly id: number;
  readonly pc: number;
  readonly instruction: Instruction;
  readonly generation: Site["generation"];
  readonly waveSize: Site["waveSize"];
  readonly counters: Site["counters"];
  /** Only the bits that say how to decode. */
  readonly variant: number;
  readonly #low: number;
  readonly #high: number;
  readonly #sites: Sites;
  readonly #traces = new Map<Trace | undefined, Trace>();
  #recent: Trace | undefined;

  constructor(sites: Sites, id: number, pc: number, variant: number, instruction: Instruction) {
    const { generation, waveSize, traits } = unpackVariant(variant);
    this.#sites = sites;
    this.id = id;
    this.pc = pc;
    this.instruction = instruction;
    this.generation = generation;
    this.waveSize = waveSize;
    this.counters = traits.counters;
    this.variant = variant & ISA_BITS;
    this.#low = pc | 0;
    this.#high = (pc / DWORD_RANGE) | 0;
  }

  isAt(lowPc: number, highPc: number, variant: number): boolean {
    return lowPc === this.#low && highPc === this.#high && (variant & ISA_BITS) === this.variant;
  }

  get next(): Site | undefined {
    return this.#sites.at(this.pc + this.instruction.size, this.variant);
  }

  get target(): Site | undefined {
    const target = branchTarget(this.instruction, this.pc + this.instruction.size);
    return target === undefined ? undefined : this.#sites.at(target, this.variant);
  }

  at(pc: number): Site | undefined {
    return this.#sites.at(pc, this.variant);
  }

  traceUnder(caller: Trace | undefined): Trace {
    if (this.#recent && this.#recent.caller === caller) return this.#recent;
    let trace = this.#traces.get(caller);
    if (!trace) {
      trace = this.#outerCallAmong(caller) ?? this.#sites.newTrace(this, caller);
      this.#traces.set(caller, trace);
    }
    this.#recent = trace;
    return trace;
  }

  #outerCallAmong(callers: Trace | undefined): Trace | undefined {
    let trace = callers;
    while (trace && trace.site !== this) trace = trace.caller;
    return trace;
  }
}

class CallTrace implements Trace {
  readonly id: number;
  readonly site: Site;
  readonly caller: Trace | undefined;

  constructor(id: number, site: Site, caller: Trace | undefined) {
    this.id = id;
    this.site = site;
    this.caller = caller;
  }

  get stack(): number[] {
    return [this.site.pc, ...(this.caller?.stack ?? [])];
  }
}
