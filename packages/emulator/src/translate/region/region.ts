/**
 * Translates a region of machine code to one WebAssembly function, `(wave, entry) => status`:
 *
 *     loop { block { block { br_table entry } first entry's code } second entry's code }
 *
 * A forward branch leaves blocks. A backward one checks the wave's fuel, and goes round the loop. Fuel is checked at
 * the same instructions however the code was cut into regions, so a seeded run does not depend on the cuts.
 */

import type { Generation, Instruction, Traits, WaveSize } from "../../isa/index.ts";
import { Field, Occasion, Slot, Status } from "../../layout.ts";
import { type Host, type Mode, NotEmulated } from "../../semantics/vocabulary.ts";
import { Scalar } from "../../values/index.ts";
import { DEOPTIMISED, unpackVariant } from "../../variant.ts";
import { type Signature, Type } from "../../wasm/expression.ts";
import { FunctionBuilder, type Label } from "../../wasm/function.ts";
import type { Context, Stop } from "../context.ts";
import { Local, load, store } from "../emit.ts";
import { translateInstruction } from "../instructions/index.ts";
import type { TranslationKey } from "../key.ts";
import { tell } from "../probing.ts";
import { emitRegularRun, type RegularRun } from "../regular/runs.ts";
import { findLive, Live } from "./liveness.ts";
import { Registers, type RestartPoint } from "./registers.ts";
import { type Cuts, findCuts } from "./runs.ts";
import { isDeadEnd, isPreemptionPoint, type Step } from "./scan.ts";

export const REGION_SIGNATURE: Signature = { parameters: [Type.i32, Type.i32], result: Type.i32 };

/** A region returns this in place of a `Status` when the wave is to go on in another, whatever fuel it has. */
export const CONTINUES = -1;

export class Region implements Context {
  declare readonly generation: Generation;
  declare readonly traits: Traits;
  declare readonly waveSize: WaveSize;
  declare readonly mode: Mode;
  declare readonly isIndexing: boolean;
  declare readonly skipsVectors: boolean;
  declare readonly isSingleLane: boolean;
  declare readonly isDeoptimised: boolean;
  declare readonly isPrecise: boolean;
  declare readonly isNumerous: boolean;
  declare readonly isTraced: boolean;
  readonly isRepeatable: boolean;
  readonly host: Host;
  readonly code = new FunctionBuilder("region", REGION_SIGNATURE);
  readonly wave = new Local(this.code.parameter(0));
  registers: Registers;
  offset = 0;
  nextOffset = 0;
  lastStop: Stop | undefined;
  readonly #entry = new Local(this.code.parameter(1));
  readonly #entries: readonly number[];
  readonly #labels = new Map<number, { readonly index: number; readonly label: Label }>();
  #top = 0 as Label;
  /** The end of this block is the one way out for all runs whose assumptions fail. */
  #deoptimising = 0 as Label;
  #restart: Record<keyof RestartPoint, Local> | undefined;
  /** Only traced code has these. */
  #cuts: Cuts | undefined;
  #mnemonic = "";
  #uncounted = 0;

  constructor({ variant, entries, isRepeatable, host }: TranslationKey) {
    const unpacked = unpackVariant(variant);
    Object.assign(this, unpacked);
    this.isRepeatable = isRepeatable;
    this.host = host;
    this.#entries = entries;
    this.registers = new Registers(this.code, this.wave, unpacked.waveSize, (point) =>
      this.#deoptimise(point),
    );
  }

  translate(steps: readonly Step[], regularRuns?: ReadonlyMap<number, RegularRun>): FunctionBuilder {
    const { code } = this;
    // What dead registers hold depends on the cuts between regions, and a faulty program might read it.
    const keepsAll =
      this.isRepeatable || this.isPrecise || this.isIndexing || this.skipsVectors || this.isSingleLane;
    const live = keepsAll ? [] : findLive(steps);
    if (this.isTraced) this.#cuts = findCuts(steps, this.#entries, this);
    this.#deoptimising = code.openBlock();
    code.loop((top) => {
      this.#top = top;
      const labels = this.#entries.map(() => code.openBlock()).reverse();
      this.#entries.forEach((offset, index) => {
        this.#labels.set(offset, { index, label: labels[index] as Label });
      });
      code.jumpTable(this.#entry.node, labels);

      let isReachable = false;
      let regularEnd: number | undefined;
      steps.forEach(({ offset, instruction }, index) => {
        if (this.#labels.has(offset)) {
          this.endRun();
          code.close();
          isReachable = true;
        }
        if (!isReachable) return;
        const run = regularRuns?.get(offset);
        if (run) {
          regularEnd = index + run.steps.length;
          this.#openRegular(run, live[regularEnd] ?? Live.ALL);
        }
        isReachable = this.#step(offset, instruction, live[index] ?? Live.ALL);
        if (index + 1 !== regularEnd) return;
        this.endRun();
        code.close();
      });
      if (!isReachable) return;
      this.endRun();
      this.jump(this.nextOffset);
    });
    code.close();
    if (this.#restart) this.#emitRestart(this.#restart);
    return code;
  }

  addressOf(offset: number): Scalar {
    return load(this.wave, Field.regionStart, 64).add(offset);
  }

  endRun(): void {
    const { registers } = this;
    if (this.#uncounted > 0) registers.setScalar(Slot.fuel, registers.scalar(Slot.fuel).sub(this.#uncounted));
    this.#uncounted = 0;
    registers.flush();
    // If this instruction is started again, it has been counted already.
    registers.beginInstruction({ offset: this.offset, uncounted: -1 });
  }

  jump(target: number): void {
    const found = this.#labels.get(target);
    const isForward = target > this.offset;
    if (!found) {
      this.exit(isForward ? CONTINUES : Status.ready, target);
    } else if (isForward) {
      this.code.jump(found.label);
    } else {
      this.#yieldIfOutOfFuel(target);
      this.code.emit(this.#entry.set(found.index));
      this.code.jump(this.#top);
    }
  }

  exit(status: Status | typeof CONTINUES, pc: number | Scalar): void {
    this.code.emit(store(this.wave, Field.pc, typeof pc === "number" ? this.addressOf(pc) : pc));
    this.code.return(Scalar.of(status).node);
  }

  stop(reason: Stop): void {
    this.lastStop = reason;
    this.exit(Status.stuck, this.offset);
  }

  refuse(reason: string): void {
    this.stop({ kind: "unsupported", message: `the instruction ${this.#mnemonic} ${reason}` });
  }

  observe(): void {
    if (this.isPrecise) tell(this, Occasion.instruction);
  }

  #announce(piece: keyof Cuts): void {
    const length = this.#cuts?.[piece].get(this.offset);
    if (length !== undefined) tell(this, Occasion[piece], length);
  }

  /** Emits a regular run, and leaves a block open for the ordinary translation of the same steps. */
  #openRegular(run: RegularRun, live: Live): void {
    const { code } = this;
    this.endRun();
    const end = code.openBlock();
    code.block((ordinary) => {
      emitRegularRun(this, run, live, () => code.jump(ordinary));
      code.jump(end);
    });
  }

  /** Returns whether execution can go on to the next instruction. */
  #step(offset: number, instruction: Instruction, live: Live): boolean {
    if (this.isRepeatable && isPreemptionPoint(instruction)) this.#yieldIfOutOfFuel(offset);
    this.offset = offset;
    this.nextOffset = offset + instruction.size;
    this.#mnemonic = instruction.mnemonic;
    this.registers.live = live;
    this.#announce("stretch");
    this.#announce("run");
    this.registers.beginInstruction({ offset, uncounted: this.#uncounted++ });
    try {
      translateInstruction(this, instruction);
      return !isDeadEnd(instruction.operation);
    } catch (error) {
      if (!(error instanceof NotEmulated)) throw error;
      // This is an error only if a wave gets here.
      this.endRun();
      this.refuse(error.message);
      return false;
    }
  }

  #yieldIfOutOfFuel(resumeAt: number): void {
    this.code.if(this.registers.scalar(Slot.fuel).leSigned(0).node, () => this.exit(Status.ready, resumeAt));
  }

  #deoptimise({ offset, uncounted }: RestartPoint): void {
    const { code } = this;
    this.#restart ??= { offset: Local.declare(code), uncounted: Local.declare(code) };
    code.emitTogether([this.#restart.offset.set(offset), this.#restart.uncounted.set(uncounted)]);
    code.jump(this.#deoptimising);
  }

  #emitRestart({ offset, uncounted }: Record<keyof RestartPoint, Local>): void {
    const { code, wave } = this;
    code.emit(store(wave, Field.fuel, load(wave, Field.fuel).sub(uncounted)));
    code.emit(store(wave, Field.isa, load(wave, Field.isa).or(DEOPTIMISED)));
    this.exit(CONTINUES, this.addressOf(0).add(offset));
  }
}
