/** Joins whole-wave meanings to their operands. */

import type { AluInstruction, WaveSize } from "../../isa/index.ts";
import { Hidden, rowBytes, rowOffset } from "../../layout.ts";
import { waveMeanings } from "../../semantics/index.ts";
import { NotEmulated, type WaveOperation } from "../../semantics/vocabulary.ts";
import { Bool, Int, Scalar } from "../../values/index.ts";
import { choose } from "../../wasm/expression.ts";
import { i32 } from "../../wasm/instructions.ts";
import type { Context } from "../context.ts";
import { forEachLane, load, loadLanes, store, storeLanes } from "../emit.ts";
import { registerOf, slotOf } from "../register-numbers.ts";
import { routines } from "../routines.ts";
import { laneOperation, readScalar, required, writeVector } from "./operands.ts";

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

/** `prepare` takes code that must run before the run's loop over the lanes, on registers that have been flushed. */
function waveOperation(
  context: Context,
  instruction: AluInstruction,
  prepare: (emit: () => void) => void,
): WaveOperation {
  const { code, wave, waveSize, registers } = context;
  const source = (index: number) => required(instruction.src[index]);
  const dwordOf = (row: number, lane: Scalar) =>
    wave.add(lane.and(waveSize - 1).shl(2)).add(rowOffset(row, waveSize));
  let snapshots: number = Hidden.snapshots;
  return {
    ...laneOperation(context, instruction),
    waveSize,
    scalar: (index) => readScalar(context, source(index)),
    exec: () => registers.exec(),
    inLane: (index, lane) => registers.vectorLane(registerOf(source(index)), lane),
    across(index, dword = 0) {
      // The register is set aside, so that lanes can read each other's values while it is being overwritten.
      const [from, to] = [registerOf(source(index)) + dword, snapshots++];
      prepare(() => copyRow(context, rowAddress(context, to), rowAddress(context, from)));
      return (lanes) =>
        lanes
          .and(waveSize - 1)
          .shl(2)
          .map((at) => load(wave.add(at), rowOffset(to, waveSize)));
    },
    send(index, to) {
      const [from, received] = [registerOf(source(index)), snapshots++];
      const sendOne = (lane: Scalar) =>
        code.emit(store(dwordOf(received, to(lane)), 0, registers.vectorLane(from, lane)));
      prepare(() => {
        for (let at = 0; at < rowBytes(waveSize); at += 16)
          code.emit(storeLanes(rowAddress(context, received), at, Int.of(0)));
        code.if(registers.exec().ne(0).node, () => forEachLane(code, registers.exec(), sendOne));
      });
      return registers.vector(received);
    },
    isActive(lanes) {
      const exec = registers.capture(registers.exec());
      const each = lanes.map((lane) => exec.shr(lane).low.and(1)).ne(0);
      return new Bool(choose(exec.eq(-1).node, Bool.of(true).node, each.node));
    },
    perLane(constants) {
      const row = rowOffset(snapshots++, waveSize);
      prepare(() =>
        new BigInt64Array(Uint8Array.from(constants).buffer).forEach((eight, at) => {
          code.emit(store(wave, row + 8 * at, Scalar.of(eight, 64)));
        }),
      );
      return registers.laneId().map((lane) => new Scalar(i32.load8_u(row, wave.add(lane).node)));
    },
  };
}

/** Gives what `meaning` makes of a whole wave, and emits whatever it needs beforehand. */
export function acrossLanes<Result>(
  context: Context,
  instruction: AluInstruction,
  meaning: (op: WaveOperation) => Result,
): Result {
  const { registers } = context;
  const { result, preparations } = registers.settle(() => {
    const preparations: (() => void)[] = [];
    const result = meaning(waveOperation(context, instruction, (emit) => preparations.push(emit)));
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
    result.dwords.forEach((value, dword) => {
      writeVector(
        context,
        { ...destination, kind: "vgpr", index: registerOf(destination) + dword },
        value,
        result.enabled,
      );
    });
  }
}
