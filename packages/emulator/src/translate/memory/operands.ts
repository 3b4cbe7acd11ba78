/** What every memory instruction passes to its routine. */

import type { MemoryEffect, MemoryInstruction } from "../../isa/index.ts";
import { Action, packResource } from "../../memory/request.ts";
import { Scalar } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { readScalar } from "../instructions/operands.ts";
import { registerOf, slotOf } from "../register-numbers.ts";
import type { AccessForm, AccessOperands } from "./addressing.ts";

const ACTIONS = { load: Action.load, store: Action.store, atomic: Action.compareExchange } as const;

export function formOf(context: Context, { form }: MemoryInstruction, effect: MemoryEffect): AccessForm {
  const scalarSpace = form.descriptor ? "scalarBuffer" : "global";
  return {
    space: effect.space === "scalar" ? scalarSpace : effect.space,
    action: ACTIONS[effect.action],
    bytes: effect.bytes,
    signed: effect.signed === true,
    waveSize: context.waveSize,
    selectsRangeCheck: effect.space === "buffer" && context.traits.selectsRangeCheck,
    chargesForLanes: !context.isRepeatable,
  };
}

/** See {@link AccessOperands.base}. */
export function baseOf(context: Context, { base, scalarOffset }: MemoryInstruction, offset: number): Scalar {
  const added = scalarOffset && readScalar(context, scalarOffset);
  if (base?.dwords === 4) return added ? Scalar.join(Scalar.of(offset), added) : Scalar.of(offset >>> 0, 64);
  if (!base) return Scalar.of(offset, 64);
  const sum = readScalar(context, base).resize(64).add(offset);
  return added ? sum.add(added) : sum;
}

/** The registers must have been flushed. */
export function operandsOf(context: Context, instruction: MemoryInstruction, offset: number): AccessOperands {
  const { base, index } = instruction;
  const isBuffer = base?.dwords === 4;
  return {
    wave: context.wave,
    base: baseOf(context, instruction, offset),
    site: Scalar.of(context.offset),
    resource: isBuffer ? Scalar.of(packResource(slotOf(base) ?? 0, index && registerOf(index))) : undefined,
  };
}
