/** Runs single instructions on a wave that belongs to no dispatch. They are translated like any other code. */

import type { WaveSize } from "../isa/index.ts";
import { Field, rowOffset, waveBytes } from "../layout.ts";
import type { HostAddressSpace } from "../memory/address-space.ts";
import { translate } from "../translate/index.ts";
import { THIS_HOST } from "../translate/key.ts";
import { hostFunctions } from "../values/index.ts";
import { NUMEROUS, PRECISE, TRACED, waveSizeOf } from "../variant.ts";
import { Linker } from "../wasm/linker.ts";
import type { Site } from "../watch.ts";
import { Register, type Rehearsal, type Run, type Step } from "./run.ts";

type Routine = (wave: number, entry: number) => void;

export class Understudy implements Rehearsal {
  readonly words: Int32Array;
  readonly #space: HostAddressSpace;
  readonly #address: number;
  readonly #linker: Linker;
  readonly #routines = new WeakMap<Step, Routine>();
  /** The wave that it stands in for, and the run that this is about to start. */
  #original = 0;
  #run: Pick<Run, "sites" | "steps"> = { sites: [], steps: [] };
  #variant = 0;
  #size: WaveSize = 64;

  constructor(space: HostAddressSpace) {
    const { wasm } = space.memory;
    this.#space = space;
    this.#address = space.reserve(waveBytes(64), "a probe's copy of a wave").start;
    this.words = new Int32Array(wasm.buffer, this.#address, waveBytes(64) / 4);
    this.#linker = new Linker(wasm, (name) => hostFunctions.get(name));
  }

  standInFor(wave: number, variant: number, run: Run): void {
    this.#original = wave;
    this.#run = run;
    this.#variant = variant & ~(PRECISE | TRACED | NUMEROUS);
    this.#size = waveSizeOf(variant);
    this.#copyBytes(0, Field.fuel);
  }

  indexOf(register: number): number {
    return register < Register.firstVector
      ? register
      : rowOffset(register - Register.firstVector, this.#size) / 4;
  }

  copy(register: number): void {
    if (register >= Register.firstVector) this.#copyBytes(4 * this.indexOf(register), 4 * this.#size);
  }

  execute(position: number): void {
    const routine = this.#routines.get(this.#run.steps[position] as Step) ?? this.#compile(position);
    routine(this.#address, 0);
  }

  #copyBytes(offset: number, length: number): void {
    const from = this.#original + offset;
    this.#space.memory.bytes.copyWithin(this.#address + offset, from, from + length);
  }

  #compile(position: number): Routine {
    const { pc, instruction } = this.#run.sites[position] as Site;
    const fetch = (_: unknown, dword: number) => this.#space.memory.fetch(pc + 4 * dword) ?? 0;
    const key = { variant: this.#variant, entries: [0], isRepeatable: false, host: THIS_HOST };
    const module = this.#linker.compile(
      translate(Int32Array.from({ length: instruction.size / 4 }, fetch), key),
    );
    this.#linker.add(module);
    const routine = this.#linker.root(module, 0) as Routine;
    this.#routines.set(this.#run.steps[position] as Step, routine);
    return routine;
  }
}
