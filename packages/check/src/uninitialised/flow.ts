/** Follows undefined bits through a run of instructions, and notices where they decide something. */

import {
  Register,
  type RegisterBits,
  type Rehearsal,
  type Run,
  type Site,
  type Step,
  type WaveView,
} from "@gpu/emulator";
import { firstLane, type Lanes, trailingZeros } from "../runs.ts";
import type { Origin } from "./origin.ts";
import { ALL_LANES, isVector, type RegisterShadow } from "./registers.ts";
import { tryOut } from "./trials.ts";

/** An undefined value that has come to matter. */
export interface Use {
  readonly kind: "branch" | "address" | "host-call";
  readonly site: Site;
  readonly lane: number;
  readonly origin: Origin;
}

const EXEC = [Register.exec, Register.exec + 1].map((register) => ({ register, bits: -1 }));

const lanesUpToLast = ({ execLow, execHigh }: Lanes) =>
  execHigh ? 64 - Math.clz32(execHigh) : 32 - Math.clz32(execLow);

export class RunFlow {
  readonly #run: Run;
  /** Every register that the run names. Where it is indexed, it may touch others. */
  readonly #registers: Int32Array | undefined;

  constructor(run: Run) {
    const operands = run.steps.flatMap(({ reads, writes }) => [...reads, ...writes]);
    this.#run = run;
    this.#registers = run.steps[0]?.indexedBy
      ? undefined
      : Int32Array.from(new Set(operands.map(({ register }) => register)));
  }

  /** Updates the shadow as far as the run's last instruction. If that is an access, memory has yet to be looked at. */
  follow(wave: WaveView, shadow: RegisterShadow): Use | undefined {
    if (!this.#touchesTaint(shadow)) return undefined;
    const named = this.#run.steps;
    const indexedBy = named[0]?.indexedBy;
    const steps = indexedBy ? named.with(0, indexedBy(wave.scalar(Register.m0))) : named;
    const copy = new LazyRehearsal(this.#run, steps, wave);
    let use: Use | undefined;
    for (let position = 0; position < steps.length; position++) {
      const step = steps[position] as Step;
      if (step.role === "computation") {
        compute(step, position, wave, shadow, copy);
        continue;
      }
      // With no lane active, this is only code that the compiler saw no need to skip.
      if ((wave.execLow | wave.execHigh) !== 0)
        use =
          step.role === "branch"
            ? this.#branch(step, position, wave, shadow, copy)
            : this.#address(step, wave, shadow);
      // An atomic may return its result in the registers of its data, which is still needed.
      if (!step.access?.update) shadow.define(step.writes, wave);
    }
    return use ?? this.#divergence(shadow);
  }

  #touchesTaint(shadow: RegisterShadow): boolean {
    const registers = this.#registers;
    if (!registers) return true;
    for (let at = 0; at < registers.length; at++) if (shadow.isTainted(registers[at] as number)) return true;
    return false;
  }

  #use(kind: Use["kind"], lane: number, register: number, shadow: RegisterShadow): Use {
    return { kind, site: this.#run.sites.at(-1) as Site, lane, origin: shadow.originOf(register) as Origin };
  }

  /** A branch asks whether a register is zero, so one defined bit that is set settles it. */
  #branch({ reads }: Step, position: number, wave: WaveView, shadow: RegisterShadow, copy: LazyRehearsal) {
    const tested = shadow.firstUndefined(reads, wave);
    if (!tested) return undefined;
    const rehearsal = copy.before(position);
    const hasDefinedOne = ({ register }: RegisterBits) =>
      (rehearsal.words[rehearsal.indexOf(register)] as number) & ~shadow.read(register, 0);
    return reads.some(hasDefinedOne)
      ? undefined
      : this.#use("branch", firstLane(wave), tested.register, shadow);
  }

  #address({ role, reads, access }: Step, wave: WaveView, shadow: RegisterShadow) {
    const operand = shadow.firstUndefined(role === "jump" ? reads : (access?.address ?? []), wave);
    if (!operand) return undefined;
    const lane = isVector(operand.register) ? shadow.findUndefined(operand, wave) : firstLane(wave);
    return this.#use("address", lane, operand.register, shadow);
  }

  /** Lanes branch by leaving `exec`. */
  #divergence(shadow: RegisterShadow): Use | undefined {
    const half = EXEC.findIndex(({ register }) => shadow.isTainted(register));
    if (half < 0) return undefined;
    const register = Register.exec + half;
    const use = this.#use("branch", 32 * half + trailingZeros(shadow.read(register, 0)), register, shadow);
    shadow.define(EXEC, ALL_LANES);
    return use;
  }
}

function compute(
  step: Step,
  position: number,
  wave: WaveView,
  shadow: RegisterShadow,
  copy: LazyRehearsal,
): void {
  const { reads, writes, isLaneWise } = step;
  const tainted = isLaneWise
    ? shadow.firstUndefined(reads, wave)
    : shadow.firstUndefined([...reads, ...writes], ALL_LANES);
  if (!tainted) {
    shadow.define(writes, wave);
    return;
  }
  const origin = shadow.originOf(tainted.register);
  const lanes = isLaneWise ? lanesUpToLast(wave) : wave.size;
  for (const { register, lane, differences } of tryOut(step, position, copy.before(position), shadow, lanes))
    shadow.write(register, lane, differences, origin);
  copy.skip();
}

/** Most runs only overwrite undefined values, so the wave is copied only once an instruction's operands are needed. */
class LazyRehearsal {
  readonly #run: Run;
  readonly #steps: readonly Step[];
  readonly #wave: WaveView;
  #rehearsal: Rehearsal | undefined;
  #next = 0;

  constructor(run: Run, steps: readonly Step[], wave: WaveView) {
    this.#run = run;
    this.#steps = steps;
    this.#wave = wave;
  }

  /** The registers as they will be when the wave gets to the step at `position`. */
  before(position: number): Rehearsal {
    this.#rehearsal ??= this.#start();
    for (; this.#next < position; this.#next++)
      if (this.#steps[this.#next]?.role === "computation") this.#rehearsal.execute(this.#next);
    return this.#rehearsal;
  }

  /** The caller has carried out the next step itself. */
  skip(): void {
    this.#next++;
  }

  #start(): Rehearsal {
    const rehearsal = this.#run.rehearse(this.#wave);
    for (const { reads, writes } of this.#steps) {
      for (const { register } of reads) rehearsal.copy(register);
      for (const { register } of writes) rehearsal.copy(register);
    }
    return rehearsal;
  }
}
