/**
 * Translates a region of machine code to one WebAssembly function, `(wave, entry) => status`:
 *
 *     loop { block { block { br_table entry } first entry's code } second entry's code }
 *
 * A forward branch leaves blocks. A backward one checks the wave's fuel, and goes round the loop.
 */

import type { Generation, Instruction, WaveSize } from "../isa/index.ts";
import { Field, Slot, Status } from "../layout.ts";
import type { Mode } from "../semantics/vocabulary.ts";
import { Scalar } from "../values/index.ts";
import { DEOPTIMISED, type Variant } from "../variant.ts";
import { type Signature, Type } from "../wasm/expression.ts";
import { FunctionBuilder, type Label } from "../wasm/function.ts";
import { type Context, NotEmulated } from "./context.ts";
import { DEAD_ENDS } from "./control.ts";
import { Local, load, store } from "./emit.ts";
import { translateInstruction } from "./instruction.ts";
import { Registers } from "./registers.ts";
import type { Routines } from "./routines.ts";
import { type Extent, isPreemptionPoint } from "./scan.ts";

export const REGION_SIGNATURE: Signature = { parameters: [Type.i32, Type.i32], result: Type.i32 };

export class Region implements Context {
  readonly code: FunctionBuilder;
  readonly wave: Scalar;
  readonly generation: Generation;
  readonly waveSize: WaveSize;
  readonly mode: Mode;
  readonly isSingleLane: boolean;
  readonly isDeoptimised: boolean;
  readonly registers: Registers;
  readonly routines: Routines;
  pc = 0;
  nextPc = 0;
  indexedOperands = 0;
  readonly #entry: Local;
  readonly #labels = new Map<number, { readonly index: number; readonly label: Label }>();
  #top = 0 as Label;
  #uncounted = 0;

  constructor(
    { generation, waveSize, mode, isSingleLane, isDeoptimised }: Variant,
    routines: Routines,
    name = "region",
  ) {
    this.code = new FunctionBuilder(name, REGION_SIGNATURE);
    this.wave = new Local(this.code.parameter(0));
    this.#entry = new Local(this.code.parameter(1));
    this.generation = generation;
    this.waveSize = waveSize;
    this.mode = mode;
    this.isSingleLane = isSingleLane;
    this.isDeoptimised = isDeoptimised;
    this.routines = routines;
    this.registers = new Registers(this.code, this.wave, waveSize, (pc) => {
      this.code.emit(store(this.wave, Field.isa, load(this.wave, Field.isa).or(DEOPTIMISED)));
      this.exit(Status.ready, pc);
    });
  }

  translate({ steps, entries }: Extent, preemptive: boolean): FunctionBuilder {
    const { code } = this;
    code.loop((top) => {
      this.#top = top;
      const labels = entries.map(() => code.openBlock()).reverse();
      entries.forEach((pc, index) => {
        this.#labels.set(pc, { index, label: labels[index] as Label });
      });
      code.jumpTable(this.#entry.node, labels);

      let isReachable = false;
      for (const { pc, instruction } of steps) {
        if (isReachable && pc !== this.nextPc) this.#fallThrough();
        if (this.#labels.has(pc)) {
          this.endRun();
          code.close();
          isReachable = true;
        }
        if (!isReachable) continue;
        if (preemptive && isPreemptionPoint(instruction)) this.#yieldIfOutOfFuel(pc);
        isReachable = this.#step(pc, instruction);
      }
      if (isReachable) this.#fallThrough();
    });
    return code;
  }

  /** Why `instruction` is not emulated, completing "<mnemonic> …", or nothing if it is. */
  refusal(instruction: Instruction): string | undefined {
    try {
      translateInstruction(this, instruction);
      return undefined;
    } catch (error) {
      if (error instanceof NotEmulated) return error.message;
      throw error;
    }
  }

  endRun(): void {
    const { registers } = this;
    if (this.#uncounted > 0) registers.setScalar(Slot.fuel, registers.scalar(Slot.fuel).sub(this.#uncounted));
    this.#uncounted = 0;
    registers.flush();
  }

  jump(target: number): void {
    const found = this.#labels.get(target);
    if (!found) {
      this.exit(Status.ready, target);
    } else if (target > this.pc) {
      this.code.jump(found.label);
    } else {
      this.#yieldIfOutOfFuel(target);
      this.code.emit(this.#entry.set(found.index));
      this.code.jump(this.#top);
    }
  }

  exit(status: Status, pc: number | Scalar): void {
    this.code.emit(store(this.wave, Field.pc, typeof pc === "number" ? Scalar.of(pc, 64) : pc));
    this.code.return(Scalar.of(status).node);
  }

  /** Returns whether execution can go on to the next instruction. */
  #step(pc: number, instruction: Instruction): boolean {
    this.pc = pc;
    this.nextPc = pc + instruction.size;
    this.#uncounted++;
    this.registers.beginInstruction(pc);
    if (this.refusal(instruction) === undefined) return !DEAD_ENDS.has(instruction.name);
    // It is an error only if a wave gets here.
    this.endRun();
    this.exit(Status.stuck, pc);
    return false;
  }

  #fallThrough(): void {
    this.endRun();
    this.jump(this.nextPc);
  }

  #yieldIfOutOfFuel(resumeAt: number): void {
    this.code.if(this.registers.scalar(Slot.fuel).leSigned(0).node, () => this.exit(Status.ready, resumeAt));
  }
}
