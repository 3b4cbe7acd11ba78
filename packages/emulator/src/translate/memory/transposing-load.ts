/** gfx950's loads from LDS that hand a matrix to the lanes by columns, as its matrix instructions want it. */

import type { AluInstruction, Instruction, MemoryInstruction } from "../../isa/index.ts";
import type { WaveOperation } from "../../semantics/vocabulary.ts";
import type { Int } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { required, writeVector } from "../instructions/operands.ts";
import { acrossLanes } from "../instructions/whole-wave.ts";
import { registerOf } from "../register-numbers.ts";

/** So many lanes hold one matrix, which has as many columns. */
const GROUP = 16;

export const transposes = ({ form }: Instruction): boolean =>
  Boolean(form.transposesBytes || form.transposesHalves);

/** The lanes of a group have loaded the matrix row after row, 64 bits each. */
function columns(op: WaveOperation, bits: number): Int[] {
  const [low, high] = [op.across(0, 0), op.across(0, 1)];
  const start = op
    .laneId()
    .and(GROUP - 1)
    .mul(bits);
  const first = op.laneId().and(-GROUP).add(start.shr(6));
  const element = (row: number) => {
    const lane = first.add((row * GROUP * bits) / 64);
    return start.and(32).eq(0).select(low(lane), high(lane)).shr(start.and(31)).field(0, bits);
  };
  const perDword = 32 / bits;
  return [0, 1].map((dword) =>
    Array.from({ length: perDword }, (_, at) => element(dword * perDword + at).shl(at * bits)).reduce(
      (all, part) => all.or(part),
    ),
  );
}

/** It follows the load itself, which is an ordinary one. */
export function transposeLoaded(context: Context, load: MemoryInstruction): void {
  const { operation, form, mnemonic, size } = load;
  const loaded = required(load.dst);
  const exchange: AluInstruction = {
    kind: "alu",
    operation,
    form,
    mnemonic,
    size,
    dst: [loaded],
    src: [loaded],
  };
  const dwords = acrossLanes(context, exchange, (op) => columns(op, form.transposesBytes ? 8 : 16));
  for (const [dword, value] of dwords.entries())
    writeVector(context, { ...loaded, kind: "vgpr", index: registerOf(loaded) + dword }, value);
  // Left pending, the exchange could be part of a run that is started again.
  context.registers.flush();
}
