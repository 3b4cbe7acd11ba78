/**
 * Spills, and other accesses to the same stack offset in every lane. Scratch is laid out in rows as registers are, so
 * these join a run like moves. That assumes an aligned offset within the emulator's own scratch. A wave that breaks
 * the assumption starts the run again in deoptimised code, which calls the general routines instead.
 */

import type { MemoryInstruction } from "../../isa/index.ts";
import { Field, rowBytes } from "../../layout.ts";
import { Scalar } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { load } from "../emit.ts";
import { required } from "../instructions/operands.ts";
import type { Frame } from "../region/registers.ts";
import { registerOf, slotOf } from "../register-numbers.ts";
import { describesStack } from "./addressing.ts";

/** `pointer` and `descriptor` are slots. With a descriptor, the pointer counts the bytes of all lanes. */
function frameAt({ registers, wave, waveSize }: Context, pointer?: number, descriptor?: number): Frame {
  const value = pointer === undefined ? Scalar.of(0) : registers.scalar(pointer);
  const shift = Math.log2(waveSize);
  const isScratch =
    descriptor !== undefined && describesStack(wave, (word) => registers.scalar(descriptor + word));
  const isAligned = value.and(isScratch ? rowBytes(waveSize) - 1 : 3).isZero();
  const offset = isScratch ? value.shr(shift) : value;
  return {
    address: load(wave, Field.scratch).add(isScratch ? value : value.shl(shift)),
    holds(rows) {
      const fits = offset
        .resize(64)
        .add(4 * rows)
        .le(load(wave, Field.fastScratchSize));
      return isScratch ? fits.and(isAligned).and(isScratch) : fits.and(isAligned);
    },
  };
}

/** Translates a load or store of whole dwords. Returns false if it is not of this kind. */
export function translateStackAccess(
  context: Context,
  instruction: MemoryInstruction,
  dwords: number,
): boolean {
  const { space, dst, data, offset, address, index, base, scalarOffset } = instruction;
  const isUniform = (space === "scratch" || space === "buffer") && !address && !index;
  if (context.isDeoptimised || context.isPrecise || !isUniform || offset < 0 || offset % 4 !== 0)
    return false;
  const operand = space === "scratch" ? base : scalarOffset;
  const pointer = operand && slotOf(operand);
  const isZero = !operand || (operand.kind === "constant" && operand.value === 0n);
  const descriptor = space === "buffer" ? slotOf(required(base)) : undefined;
  if ((pointer === undefined && !isZero) || (space === "buffer" && descriptor === undefined)) return false;

  const { registers } = context;
  const inputs = [pointer, descriptor, descriptor === undefined ? undefined : descriptor + 3];
  registers.useFrame(inputs, () => frameAt(context, pointer, descriptor));
  const first = registerOf(required(dst ?? data[0]));
  for (let dword = 0; dword < dwords; dword++) {
    const row = registers.frameRow(offset / 4 + dword);
    if (dst) registers.setVector(first + dword, registers.vector(row));
    else registers.setVector(row, registers.vector(first + dword));
  }
  return true;
}
