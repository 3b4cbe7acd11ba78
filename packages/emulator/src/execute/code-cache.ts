/** One thread's translated code. It comes from the translator, from the disk cache, or from the thread that shares a job. */

import { Area, DWORD_RANGE, LOOKUP_BYTES, type Status } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import { translate } from "../translate/index.ts";
import { THIS_HOST } from "../translate/key.ts";
import { REGION_SIGNATURE } from "../translate/region/region.ts";
import { scan } from "../translate/region/scan.ts";
import { SERVICES } from "../translate/routines.ts";
import { hostFunctions } from "../values/index.ts";
import { mayHaveRegularRuns } from "../variant.ts";
import { Linker } from "../wasm/linker.ts";
import { compile } from "../wasm/module.ts";
import { defineDispatcher, Line, lineOffset } from "./dispatcher.ts";
import type { CompiledRegion, SavedCode } from "./saved-code.ts";
import { stridesOf } from "./strides.ts";
import type { Wave } from "./wave.ts";

/** @internal What one thread has compiled, in a form that can be posted to another. */
export interface SharedCode {
  readonly epoch: number;
  readonly routines: readonly (readonly [name: string, module: WebAssembly.Module])[];
  readonly regions: readonly CompiledRegion[];
}

export interface CodeCacheOptions {
  readonly thread: number;
  readonly isRepeatable: boolean;
  /** It is given a `Service`, or what `hookService` has packed. */
  serve(service: number, wave: number): void;
  /** Hears that some code has changed, before any wave runs again. */
  readonly onCodeChanged?: () => void;
}

export class CodeCache {
  /** Runs a wave until it needs the scheduler, or has no fuel left. */
  readonly run: (wave: number) => Status;
  /** @internal The loaded images whose translations are kept on disk. */
  readonly saved = new Set<SavedCode>();
  readonly #memory: Memory;
  readonly #isRepeatable: boolean;
  readonly #onCodeChanged: (() => void) | undefined;
  readonly #linker: Linker;
  readonly #lookup: number;
  readonly #usedLines = new Set<number>();
  readonly #functions = new WebAssembly.Table({ element: "anyfunc", initial: 256 });
  /** Where each region that has run is in the table of functions. */
  readonly #indices = new Map<CompiledRegion, number>();
  #regions: CompiledRegion[] = [];
  /** By variant, then by the pc of each entry. */
  readonly #entries = new Map<number, Map<number, CompiledRegion>>();
  readonly #branchTargets = new Set<number>();
  /** How much of the two lists each worker has been sent. */
  readonly #sent = new Map<number, { routines: number; regions: number }>();
  #epoch = 0;

  constructor(memory: Memory, { thread, isRepeatable, serve, onCodeChanged }: CodeCacheOptions) {
    this.#onCodeChanged = onCodeChanged;
    this.#memory = memory;
    this.#isRepeatable = isRepeatable;
    this.#lookup = Area.lookups + thread * LOOKUP_BYTES;
    const services = {
      ...SERVICES,
      implementation: (service: number, wave: number) => serve(service, wave >>> 0),
    };
    this.#linker = new Linker(memory.wasm, (name) =>
      name === SERVICES.name ? services : hostFunctions.get(name),
    );
    const table = { functions: this.#functions, signature: REGION_SIGNATURE };
    this.run = compile(defineDispatcher(this.#lookup), { memory: memory.wasm, table }) as CodeCache["run"];
  }

  /** Forgets every region if any code has changed. */
  refresh(): void {
    const epoch = Atomics.load(this.#memory.words, Area.codeEpoch / 4);
    if (epoch === this.#epoch) return;
    this.#epoch = epoch;
    for (const index of this.#indices.values()) this.#functions.set(index, null);
    for (const line of this.#usedLines) this.#memory.bytes.fill(0, line, line + Line.bytes);
    for (const sent of this.#sent.values()) sent.regions = 0;
    for (const known of [this.#indices, this.#usedLines, this.#entries, this.#branchTargets]) known.clear();
    this.#regions = [];
    this.#onCodeChanged?.();
  }

  /** Makes the code at the wave's pc ready to run. Returns false if there is none. */
  prepare(wave: Wave): boolean {
    const { pc, variant } = wave;
    const region = this.#entriesOf(variant).get(pc) ?? this.#create(wave);
    if (!region) return false;
    const { words } = this.#memory;
    const line = this.#lookup + lineOffset(pc % DWORD_RANGE);
    const set = (field: number, value: number) => {
      words[(line + field) / 4] = value;
    };
    set(Line.pc, pc % DWORD_RANGE);
    set(Line.pc + 4, pc / DWORD_RANGE);
    set(Line.variant, variant);
    set(Line.function, this.#indexOf(region));
    set(Line.entry, region.entries.indexOf(pc - region.start));
    set(Line.start, region.start % DWORD_RANGE);
    set(Line.start + 4, region.start / DWORD_RANGE);
    this.#usedLines.add(line);
    return true;
  }

  /** @internal What this thread has compiled since it last gave that worker any. */
  share(worker: number): SharedCode {
    const sent = this.#sent.get(worker) ?? { routines: 0, regions: 0 };
    const routines = [...this.#linker.routines];
    this.#sent.set(worker, { routines: routines.length, regions: this.#regions.length });
    return {
      epoch: this.#epoch,
      routines: routines.slice(sent.routines),
      regions: this.#regions.slice(sent.regions),
    };
  }

  /** @internal */
  adopt({ epoch, routines, regions }: SharedCode): void {
    this.refresh();
    for (const [name, module] of routines) this.#linker.addRoutine(name, module);
    if (epoch === this.#epoch) for (const region of regions) this.#add(region);
  }

  #entriesOf(variant: number): Map<number, CompiledRegion> {
    const entries = this.#entries.get(variant) ?? new Map<number, CompiledRegion>();
    this.#entries.set(variant, entries);
    return entries;
  }

  #add(region: CompiledRegion): void {
    this.#regions.push(region);
    const entries = this.#entriesOf(region.variant);
    for (const offset of region.entries) entries.set(region.start + offset, region);
  }

  #create(wave: Wave): CompiledRegion | undefined {
    const { pc, variant } = wave;
    const saved = [...this.saved].find((image) => image.holds(pc));
    const region = saved?.find(pc, variant) ?? this.#translate(wave, saved);
    if (!region) return undefined;
    this.#linker.add(region.module);
    this.#add(region);
    return region;
  }

  #translate(wave: Wave, saved: SavedCode | undefined): CompiledRegion | undefined {
    const { pc: start, variant } = wave;
    const known = this.#entriesOf(variant);
    const isRepeatable = this.#isRepeatable;
    const survey = { isTranslated: (pc: number) => known.has(pc), branchTargets: this.#branchTargets };
    const found = scan(this.#memory, start, { variant, isRepeatable }, survey);
    if (!found) return undefined;
    const { code, entries } = found;
    const strides = !isRepeatable && mayHaveRegularRuns(variant) ? stridesOf(wave) : undefined;
    const translation = translate(code, { variant, entries, isRepeatable, host: THIS_HOST, strides });
    saved?.add({ start, variant, entries }, code, translation);
    return { start, variant, entries, module: this.#linker.compile(translation), position: 0 };
  }

  #indexOf(region: CompiledRegion): number {
    let index = this.#indices.get(region);
    if (index === undefined) {
      index = this.#indices.size;
      if (index === this.#functions.length) this.#functions.grow(index);
      this.#functions.set(index, this.#linker.root(region.module, region.position));
      this.#indices.set(region, index);
    }
    return index;
  }
}
