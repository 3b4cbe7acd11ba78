/** gfx9's scalar stores and atomics. They are rare, so they always take the slow path. */

import type { MemoryEffect, MemoryInstruction, Operand } from "../../isa/index.ts";
import { Field } from "../../layout.ts";
import { Action } from "../../memory/request.ts";
import { atomicUpdates } from "../../semantics/index.ts";
import { fixedSetting } from "../../semantics/setting.ts";
import { NotEmulated } from "../../semantics/vocabulary.ts";
import { Scalar } from "../../values/index.ts";
import type { Context } from "../context.ts";
import { Local, load, store } from "../emit.ts";
import { required } from "../instructions/operands.ts";
import { slotOf } from "../register-numbers.ts";
import { slowPath } from "./addressing.ts";
import { formOf, operandsOf } from "./operands.ts";
import { scalarAddress } from "./scalar-load.ts";

function fieldOf(operand: Operand | undefined): number {
  const slot = slotOf(required(operand));
  if (slot === undefined) throw new NotEmulated("has a constant where a register belongs");
  return 4 * slot;
}

export function translateScalarStore(
  context: Context,
  instruction: MemoryInstruction,
  effect: MemoryEffect,
): void {
  const { code, wave, traits, registers } = context;
  const { bytes, update } = effect;
  const { dst, data } = instruction;
  const [first, second, result] = [fieldOf(data[0]), fieldOf(data.at(-1)), dst && fieldOf(dst)];
  registers.flush();
  const accessor = {
    code,
    ...formOf(context, instruction, effect),
    ...operandsOf(context, instruction, instruction.offset),
  };
  const request = (action: Action) =>
    slowPath(accessor, action, scalarAddress(accessor, accessor.base), registers.exec().trailingZeros());

  if (!update) {
    for (let at = 0; at < bytes; at += 4) code.emit(store(wave, Field.transfer + at, load(wave, first + at)));
    request(Action.store);
    return;
  }

  // The first exchange guesses that memory holds zero, and otherwise finds out what it does hold.
  const bits = bytes === 8 ? 64 : 32;
  const setting = fixedSetting(traits, { flushInputs: false, flushResults: false });
  const found = Local.holding(code, Scalar.of(0, bits));
  code.loop((retry) => {
    const old = Local.holding(code, found);
    const updated = atomicUpdates.of(update)(old, load(wave, first, bits), load(wave, second, bits), setting);
    code.emitTogether([store(wave, Field.transfer, old), store(wave, Field.transfer + 8, updated)]);
    request(Action.compareExchange);
    code.emit(found.set(load(wave, Field.transfer, bits)));
    code.jumpIf(found.ne(old).node, retry);
  });
  if (result !== undefined) code.emit(store(wave, result, found));
}
