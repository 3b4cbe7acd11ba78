/** Joins whole-wave meanings to their operands. */

import type { AluInstruction, WaveSize } from "../../isa/index.ts";
import { Hidden, rowBytes, rowOffset } from "../../layout.ts";
import { waveMeanings } from "../../semantics/index.ts";
import { NotEmulated, type WaveOperation } from "../../semantics/vocabulary.ts";
import { Bool, Int, Scalar } from "../../values/index.ts";
import { choose } from "../../wasm/expression.ts";
import type { Context } from "../context.ts";
import { forEachLane, load, loadLanes, store, storeLanes } from "../emit.ts";
import { registerOf, slotOf } from "../register-numbers.ts";
import { routines } from "../routines.ts";
import { LaneSources, readScalar, required, writeVector } from "./operands.ts";

export function rowAddress({ wave, waveSize }: Context, register: number): Scalar {
  return wave.add(rowOffset(register, waveSize));
}

const rowCopy = routines(
  "copy row",
  (code, form: { waveSize: WaveSize }, rows: { to: Scalar; from: Scalar }) => {
    for (let at = 0; at < rowBytes(form.waveSize); at += 16)
      code.emit(storeLanes(rows.to, at, loadLanes(rows.from, at)));
  },
);

/** Copies every lane, active or not. The registers must have been flushed. */
export function copyRow({ code, waveSize }: Context, to: Scalar, from: Scalar): void {
  code.emit(rowCopy({ waveSize }, { to, from }));
}

/** An instruction's sources, as a whole-wave meaning reads them. */
class WaveSources extends LaneSources implements WaveOperation {
  /** This code must run before the run's loop over the lanes, on registers that have been flushed. */
  readonly preparations: (() => void)[] = [];

  get waveSize(): WaveSize {
    return this.context.waveSize;
  }

  scalar(source: number): Scalar {
    return readScalar(this.context, this.operand(source));
  }

  exec(): Scalar {
    return this.context.registers.exec();
  }

  inLane(source: number, lane: Scalar): Scalar {
    return this.context.registers.vectorLane(registerOf(this.operand(source)), lane);
  }

  /** The register is set aside, so that lanes can read each other's values while it is being overwritten. */
  across(source: number, dword = 0): (lane: Int) => Int {
    const { context, waveSize } = this;
    const from = rowAddress(context, registerOf(this.operand(source)) + dword);
    const row = rowOffset(
      this.#prepare((to) => copyRow(context, to, from)),
      waveSize,
    );
    return (lanes) =>
      lanes
        .and(waveSize - 1)
        .shl(2)
        .map((at) => load(context.wave.add(at), row));
  }

  send(source: number, to: (sender: Scalar) => Scalar): Int {
    const { code, waveSize, registers } = this.context;
    const received = this.#prepare((row) => {
      const sendOne = (lane: Scalar) =>
        code.emit(
          store(
            row.add(
              to(lane)
                .and(waveSize - 1)
                .shl(2),
            ),
            0,
            this.inLane(source, lane),
          ),
        );
      for (let at = 0; at < rowBytes(waveSize); at += 16) code.emit(storeLanes(row, at, Int.of(0)));
      code.if(this.exec().ne(0).node, () => forEachLane(code, this.exec(), sendOne));
    });
    return registers.vector(received);
  }

  isActive(lanes: Int): Bool {
    const exec = this.context.registers.capture(this.exec());
    const each = lanes.map((lane) => exec.shr(lane).low.and(1)).ne(0);
    return new Bool(choose(exec.eq(-1).node, Bool.of(true).node, each.node));
  }

  perLane(constants: readonly number[]): Int {
    const { code, registers } = this.context;
    const dwords = new BigInt64Array(Int32Array.from(constants).buffer);
    const fill = (row: Scalar) =>
      code.emitTogether(Array.from(dwords, (two, at) => store(row, 8 * at, Scalar.of(two, 64))));
    return registers.vector(this.#prepare(fill));
  }

  /** Gives a hidden register of its own to code that fills it. */
  #prepare(fill: (row: Scalar) => void): number {
    const register = Hidden.snapshots + this.preparations.length;
    this.preparations.push(() => fill(rowAddress(this.context, register)));
    return register;
  }
}

/** Gives what `meaning` makes of a whole wave, and emits whatever it needs beforehand. */
export function acrossLanes<Result>(
  context: Context,
  instruction: AluInstruction,
  meaning: (op: WaveOperation) => Result,
): Result {
  const { registers } = context;
  const { result, preparations } = registers.settle(() => {
    const sources = new WaveSources(context, instruction);
    const result = meaning(sources);
    const { preparations } = sources;
    if (preparations.length > 0) registers.needsAllWritten();
    return { result, preparations };
  });
  for (const emit of preparations) emit();
  return result;
}

export function translateWholeWave(context: Context, instruction: AluInstruction): void {
  if (instruction.dpp) throw new NotEmulated("is not emulated with DPP");
  const { code, wave, waveSize, registers } = context;
  const meaning = waveMeanings.of(instruction.operation.name);
  const destination = required(instruction.dst[0]);
  const slot = slotOf(destination);
  const result = acrossLanes(context, instruction, (op) => {
    const found = meaning(op);
    if (slot !== undefined) registers.willWrite(slot, destination.dwords);
    if ("lane" in found) registers.needsAllWritten();
    return found;
  });

  if ("scalar" in result) {
    if (slot !== undefined) registers.setScalar(slot, result.scalar);
  } else if ("lane" in result) {
    const at = wave.add(result.lane.and(waveSize - 1).shl(2));
    code.emit(store(at, rowOffset(registerOf(destination), waveSize), result.value));
  } else {
    const written = instruction.dst.flatMap((operand) =>
      Array.from({ length: operand.dwords }, (_, dword) => registerOf(operand) + dword),
    );
    result.dwords.forEach((value, position) => {
      const index = written[position] as number;
      writeVector(context, { ...destination, kind: "vgpr", index }, value, result.enabled);
    });
  }
}
