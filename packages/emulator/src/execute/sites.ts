/** The sites and traces that watchers are told of. Each is made once, so that they can be compared by identity. */

import type { Instruction } from "../isa/index.ts";
import type { Memory } from "../memory/memory.ts";
import { branchTarget } from "../translate/region/scan.ts";
import { ISA_BITS, unpackVariant } from "../variant.ts";
import type { Site, Trace } from "../watch.ts";
import { decodeAt } from "./fetch.ts";

export class Sites {
  readonly #memory: Memory;
  readonly #known = new Map<number, CodeSite>();
  #traceCount = 0;

  constructor(memory: Memory) {
    this.#memory = memory;
  }

  /** Returns nothing if there is no code there. */
  at(pc: number, variant: number): CodeSite | undefined {
    const known = this.#known.get(pc);
    if (known?.variant === (variant & ISA_BITS)) return known;
    const instruction = decodeAt(this.#memory, pc, variant);
    const site = instruction && new CodeSite(this, pc, variant, instruction);
    if (site) this.#known.set(pc, site);
    return site;
  }

  newTrace(site: Site, caller: Trace | undefined): Trace {
    return new CallTrace(this.#traceCount++, site, caller);
  }

  forgetAll(): void {
    this.#known.clear();
  }
}

export class CodeSite implements Site {
  readonly pc: number;
  readonly instruction: Instruction;
  readonly generation: Site["generation"];
  readonly waveSize: Site["waveSize"];
  readonly counters: Site["counters"];
  /** Only the bits that say how to decode. */
  readonly variant: number;
  readonly #sites: Sites;
  readonly #traces = new Map<Trace | undefined, Trace>();
  #recent: Trace | undefined;

  constructor(sites: Sites, pc: number, variant: number, instruction: Instruction) {
    const { generation, waveSize, traits } = unpackVariant(variant);
    this.#sites = sites;
    this.pc = pc;
    this.instruction = instruction;
    this.generation = generation;
    this.waveSize = waveSize;
    this.counters = traits.counters;
    this.variant = variant & ISA_BITS;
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
    const recent = this.#recent;
    if (recent !== undefined && recent.caller === caller) return recent;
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
