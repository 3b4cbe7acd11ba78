/** Loads into scalar registers. */

import type { MemoryEffect, MemoryInstruction } from "../../isa/index.ts";
import { Field } from "../../layout.ts";
import { Action } from "../../memory/request.ts";
import type { Scalar } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { ifAll, Local, load, loadNarrow, store } from "../emit.ts";
import { required } from "../instructions/operands.ts";
import { slotOf } from "../register-numbers.ts";
import { routines } from "../routines.ts";
import { type AccessForm, type AccessOperands, isAllocated, slowPath } from "./addressing.ts";
import { baseOf, formOf, operandsOf } from "./operands.ts";

/**
 * LLVM widens an aligned scalar load to a dword, or to the next power of two, even past the end of its object. So only
 * as many bytes must be there as the program is sure to have asked for.
 */
const neededBytes = (bytes: number): number => (bytes > 4 ? bytes / 2 + 1 : bytes === 4 ? 1 : bytes);

/** The hardware ignores the low bits of the address. */
const aligned = (address: Scalar, bytes: number) => address.and(-Math.min(bytes, 4));

/** A device address, or an offset in a buffer. */
export const scalarAddress = ({ space, bytes }: AccessForm, base: Scalar): Scalar =>
  aligned(space === "scalarBuffer" ? base.low.add(base.high).resize(64) : base, bytes);

/** What is at `pointer`, in pieces of one or two dwords. */
function piecesAt(
  pointer: Scalar,
  { bytes, signed }: Pick<MemoryEffect, "bytes"> & { signed?: boolean },
): Scalar[] {
  if (bytes < 4) return [loadNarrow(pointer, bytes, signed === true)];
  return Array.from({ length: Math.ceil(bytes / 8) }, (_, piece) =>
    load(pointer, 8 * piece, 8 * piece + 8 > bytes ? 32 : 64),
  );
}

const scalarLoad = routines(
  "scalar",
  (code, form: AccessForm, operands: AccessOperands & { target: Scalar }) => {
    const { wave, base, target } = operands;
    const address = Local.holding(code, scalarAddress(form, base));
    const copyFrom = (pointer: Scalar) => {
      code.emitTogether(piecesAt(pointer, form).map((value, piece) => store(target, 8 * piece, value)));
      code.return();
    };
    if (form.space !== "scalarBuffer")
      ifAll(code, isAllocated(address, neededBytes(form.bytes), Action.load), () => copyFrom(address.low));
    slowPath(
      { code, ...form, ...operands },
      Action.load,
      address,
      load(wave, Field.exec, 64).trailingZeros(),
    );
    copyFrom(wave.add(Field.transfer));
  },
);

export function translateScalarLoad(
  context: Context,
  instruction: MemoryInstruction,
  effect: MemoryEffect,
): void {
  const { code, wave, registers } = context;
  const destination = required(instruction.dst);
  const slot = slotOf(destination);
  if (slot === undefined) return;
  if (context.isDeoptimised || context.isSingleLane || context.isPrecise || instruction.form.descriptor) {
    registers.flush();
    const operands = operandsOf(context, instruction, instruction.offset);
    code.emit(scalarLoad(formOf(context, instruction, effect), { ...operands, target: wave.add(4 * slot) }));
    return;
  }

  // Assuming that the address is a good one in the fast memory lets the load join its run, as arithmetic does.
  const base = registers.settle(() => {
    registers.willWrite(slot, destination.dwords);
    return baseOf(context, instruction, instruction.offset);
  });
  const address = registers.hold(aligned(base, effect.bytes));
  registers.assume(...isAllocated(address, neededBytes(effect.bytes), Action.load));
  piecesAt(address.low, effect).forEach((value, piece) => {
    registers.setScalar(slot + 2 * piece, registers.hold(value));
  });
}
