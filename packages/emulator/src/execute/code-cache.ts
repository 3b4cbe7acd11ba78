import { Area, Field, LOOKUP_BYTES, Status } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import { Local, load } from "../translate/emit.ts";
import { REGION_SIGNATURE, Region } from "../translate/region.ts";
import type { Routines } from "../translate/routines.ts";
import { scan } from "../translate/scan.ts";
import { Scalar } from "../values/index.ts";
import { FLOAT_MODE_BITS, unpackVariant } from "../variant.ts";
import { callIndirect, Type } from "../wasm/expression.ts";
import { FunctionBuilder } from "../wasm/function.ts";
import { compile } from "../wasm/module.ts";
import { decodeAt } from "./fetch.ts";
import type { Wave } from "./wave.ts";

/** A line of the lookup table, which is indexed by the pc: what it is for, then where that is. */
const Line = { pc: 0, variant: 8, target: 12, bytes: 16 } as const;
/** A target is a function's index in the table, above the number of one of its entries. */
const ENTRY_BITS = 10;

/** One thread's translations, and the loop that takes a wave from one to the next. */
export class CodeCache {
  /** Runs a wave until it needs the scheduler, or has no fuel left. */
  readonly run: (wave: number) => Status;
  readonly #memory: Memory;
  readonly #routines: Routines;
  readonly #preemptive: boolean;
  readonly #lookup: number;
  readonly #functions = new WebAssembly.Table({ element: "anyfunc", initial: 256 });
  #count = 0;
  /** By variant, then by pc. */
  readonly #targets = new Map<number, Map<number, number>>();
  readonly #branchTargets = new Set<number>();
  #epoch = 0;

  constructor(memory: Memory, routines: Routines, thread: number, preemptive: boolean) {
    this.#memory = memory;
    this.#routines = routines;
    this.#preemptive = preemptive;
    this.#lookup = Area.lookups + thread * LOOKUP_BYTES;
    const table = { functions: this.#functions, signature: REGION_SIGNATURE };
    this.run = compile(dispatcher(this.#lookup), { memory: memory.wasm, table }) as CodeCache["run"];
  }

  /** Forgets everything if any code has changed. */
  refresh(): void {
    const epoch = Atomics.load(this.#memory.words, Area.codeEpoch / 4);
    if (epoch === this.#epoch) return;
    this.#epoch = epoch;
    this.#targets.clear();
    this.#branchTargets.clear();
    for (; this.#count > 0; this.#count--) this.#functions.set(this.#count - 1, null);
    this.#memory.bytes.fill(0, this.#lookup, this.#lookup + LOOKUP_BYTES);
  }

  /** Makes the code at the wave's pc ready to run. Returns false if there is none. */
  prepare(wave: Wave): boolean {
    const { pc, variant } = wave;
    const targets = this.#targets.get(variant) ?? new Map<number, number>();
    this.#targets.set(variant, targets);
    if (!targets.has(pc)) this.#translate(pc, variant, targets);
    const target = targets.get(pc);
    if (target === undefined) return false;

    const { view } = this.#memory.fast;
    const line = this.#lookup + ((wave.get(Field.pc) << 2) & (LOOKUP_BYTES - Line.bytes));
    view.setUint32(line + Line.pc, wave.get(Field.pc), true);
    view.setUint32(line + Line.pc + 4, wave.get(Field.pc + 4), true);
    view.setUint32(line + Line.variant, variant, true);
    view.setUint32(line + Line.target, target, true);
    return true;
  }

  #translate(pc: number, variant: number, targets: Map<number, number>): void {
    const extent = scan(pc, {
      decode: (address) => decodeAt(this.#memory, address, variant),
      isTranslated: (address) => targets.has(address),
      branchTargets: this.#branchTargets,
      preemptive: this.#preemptive,
    });
    if (extent.steps.length === 0) return;
    const region = new Region(unpackVariant(variant), this.#routines, `code at ${pc.toString(16)}`);
    const implementation = compile(region.translate(extent, this.#preemptive), { memory: this.#memory.wasm });

    const index = this.#count++;
    if (index === this.#functions.length) this.#functions.grow(index);
    this.#functions.set(index, implementation);
    extent.entries.forEach((address, entry) => {
      targets.set(address, (index << ENTRY_BITS) | entry);
    });
  }
}

function dispatcher(lookup: number): FunctionBuilder {
  const code = new FunctionBuilder("dispatcher", { parameters: [Type.i32], result: Type.i32 });
  const wave = new Local(code.parameter(0));
  code.loop((next) => {
    const pc = load(wave, Field.pc, 64);
    const variant = load(wave, Field.mode).and(FLOAT_MODE_BITS).or(load(wave, Field.isa));
    const line = Local.holding(code, pc.low.shl(2).and(LOOKUP_BYTES - Line.bytes));
    const isMiss = load(line, lookup + Line.pc, 64)
      .ne(pc)
      .or(load(line, lookup + Line.variant).ne(variant));
    code.if(isMiss.node, () => code.return(Scalar.of(Status.untranslated).node));

    const target = load(line, lookup + Line.target);
    const entry = target.and((1 << ENTRY_BITS) - 1);
    const region = callIndirect(Type.i32, target.shr(ENTRY_BITS).node, wave.node, entry.node);
    const status = Local.holding(code, new Scalar(region));
    code.jumpIf(status.eq(Status.ready).and(load(wave, Field.fuel).gtSigned(0)).node, next);
    code.return(status.node);
  });
  return code;
}
