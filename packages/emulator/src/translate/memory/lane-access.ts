/** The routine that carries out a vector memory instruction one lane at a time, checking each lane's address. */

import { TRAITS } from "../../isa/index.ts";
import { Field, rowBytes } from "../../layout.ts";
import { Action } from "../../memory/request.ts";
import { atomicUpdates } from "../../semantics/index.ts";
import { fixedSetting } from "../../semantics/setting.ts";
import { Scalar } from "../../values/index.ts";
import type { Effect } from "../../wasm/expression.ts";
import type { FunctionBuilder, Label } from "../../wasm/function.ts";
import { i32, i64 } from "../../wasm/instructions.ts";
import { forEachLane, ifAll, Local, load, loadNarrow, store, storeNarrow } from "../emit.ts";
import { routines } from "../routines.ts";
import {
  type AccessForm,
  type AccessOperands,
  type Accessor,
  charge,
  linearPlaces,
  scratchPlace,
  slowPath,
} from "./addressing.ts";

export interface VectorForm extends AccessForm {
  /** How many dwords each lane adds to the base. */
  readonly addressDwords: number;
  /** For an atomic, the name of its update, and whether single-precision denormals are flushed going in and out. */
  readonly update: string | undefined;
  readonly flushInputs: boolean;
  readonly flushResults: boolean;
}

/** Vector registers are given as the offsets of their rows in the wave. */
export interface VectorOperands extends AccessOperands {
  readonly addresses: Scalar;
  /** What is loaded into or stored from, or an atomic's first operand. */
  readonly data: Scalar;
  /** An atomic's second operand, and where the old value goes. */
  readonly second?: Scalar | undefined;
  readonly result?: Scalar | undefined;
}

/** Within a routine, the rows are addresses. */
export type VectorAccess = Accessor & VectorForm & VectorOperands;

export function accessOf(code: FunctionBuilder, form: VectorForm, operands: VectorOperands): VectorAccess {
  const { wave, addresses, data, second, result } = operands;
  const row = (offset: Scalar) => Local.holding(code, wave.add(offset));
  const rows = {
    addresses: row(addresses),
    data: row(data),
    second: second && row(second),
    result: result && row(result),
  };
  return { code, ...form, ...operands, ...rows };
}

/** The address of a lane whose registers hold `low` and `high`. */
export function addressFrom({ space, addressDwords, base }: VectorAccess, low: Scalar, high: Scalar): Scalar {
  if (addressDwords === 0) return base;
  if (addressDwords === 2) return base.add(Scalar.join(low, high));
  return space === "global" ? base.add(low) : Scalar.join(base.low.add(low), base.high);
}

export const dwordsOf = ({ bytes }: AccessForm) =>
  Array.from({ length: Math.ceil(bytes / 4) }, (_, dword) => dword);

/** The dwords at `pointer`. Pairs of consecutive ones are read at once, so that another thread cannot tear them. */
export function readDwords(access: VectorAccess, pointer: Scalar, stride: number): Scalar[] {
  const { bytes, signed } = access;
  if (bytes < 4) return [loadNarrow(pointer, bytes, signed)];
  if (bytes !== 8 || stride !== 4) return dwordsOf(access).map((dword) => load(pointer, stride * dword));
  const pair = load(pointer, 0, 64);
  return [pair.low, pair.high];
}

/** Moves one lane's data between its registers and `pointer`, where its dwords are `stride` bytes apart. */
export function transfer(access: VectorAccess, lane: Scalar, pointer: Scalar, stride: number): Effect[] {
  const { action, bytes, data, waveSize } = access;
  const register = data.add(lane.shl(2));
  const row = rowBytes(waveSize);
  if (action === Action.load) {
    return readDwords(access, pointer, stride).map((value, dword) => store(register, row * dword, value));
  }
  if (bytes < 4) return [storeNarrow(pointer, bytes, load(register, 0))];
  if (bytes === 8 && stride === 4)
    return [store(pointer, 0, Scalar.join(load(register, 0), load(register, row)))];
  return dwordsOf(access).map((dword) => store(pointer, stride * dword, load(register, row * dword)));
}

function moveLane(access: VectorAccess, lane: Scalar, address: Scalar, next: Label): void {
  const { code, action, wave, waveSize } = access;
  const finishIf = (conditions: readonly Scalar[], pointer: Scalar, stride: number) =>
    ifAll(code, conditions, () => {
      code.emitTogether(transfer(access, lane, pointer, stride));
      code.jump(next);
    });
  const scratch = scratchPlace(access, address);
  const tryStack = () =>
    scratch && finishIf(scratch.conditions, scratch.pointer.add(lane.shl(2)), rowBytes(waveSize));
  // Compilers use buffers mostly for the stack, and flat addresses mostly for the rest.
  if (access.space === "buffer") tryStack();
  for (const { conditions, pointer } of linearPlaces(access, address)) finishIf(conditions, pointer, 4);
  if (access.space !== "buffer") tryStack();

  if (action === Action.load) slowPath(access, action, address, lane);
  code.emitTogether(transfer(access, lane, wave.add(Field.transfer), 4));
  if (action === Action.store) slowPath(access, action, address, lane);
}

/** Updates one lane's cell. `exchange` stores `updated` if the cell holds `old`, and gives what it held. */
function updateCell(
  access: VectorAccess,
  lane: Scalar,
  guess: Scalar,
  exchange: (old: Scalar, updated: Scalar) => Scalar,
): void {
  const { code, bytes, waveSize, update = "", data, second = data, result = data } = access;
  const row = rowBytes(waveSize);
  const operand = (register: Scalar) => {
    const at = register.add(lane.shl(2));
    return bytes === 4 ? load(at, 0) : Scalar.join(load(at, 0), load(at, row));
  };
  const found = Local.holding(code, guess);
  code.loop((retry) => {
    const old = Local.holding(code, found);
    const updated = atomicUpdates.of(update)(
      old,
      operand(data),
      operand(second),
      fixedSetting(TRAITS.gfx12, access),
    );
    code.emit(found.set(exchange(old, Local.holding(code, updated))));
    code.jumpIf(found.ne(old).node, retry);
  });
  const at = result.add(lane.shl(2));
  code.emit(store(at, 0, found.low));
  if (bytes === 8) code.emit(store(at, row, found.high));
}

/** Updates an aligned cell of the WebAssembly memory. */
export function updateAt(access: VectorAccess, lane: Scalar, pointer: Scalar): void {
  const { code, space, bytes } = access;
  updateCell(access, lane, load(pointer, 0, bytes === 8 ? 64 : 32), (old, updated) => {
    if (space !== "lds")
      return new Scalar((bytes === 8 ? i64 : i32).atomic_cmpxchg(0, pointer.node, old.node, updated.node));
    // A workgroup runs on one thread at a time, so nothing else can reach its LDS.
    code.emit(store(pointer, 0, updated));
    return old;
  });
}

function updateLane(access: VectorAccess, lane: Scalar, address: Scalar, next: Label): void {
  const { code, bytes, wave } = access;
  const bits = bytes === 8 ? 64 : 32;
  const pointer = Local.holding(code, Scalar.of(0));
  for (const place of linearPlaces(access, address))
    ifAll(code, [...place.conditions, place.pointer.and(bytes - 1).isZero()], () =>
      code.emit(pointer.set(place.pointer)),
    );
  code.if(pointer.node, () => {
    updateAt(access, lane, pointer);
    code.jump(next);
  });
  // The slow path has no plain load here: its first exchange, which guesses zero, serves as one.
  updateCell(access, lane, Scalar.of(0, bits), (old, updated) => {
    code.emitTogether([store(wave, Field.transfer, old), store(wave, Field.transfer + 8, updated)]);
    slowPath(access, Action.compareExchange, address, lane);
    return load(wave, Field.transfer, bits);
  });
}

export const laneAccess = routines(
  "lanes",
  (code: FunctionBuilder, form: VectorForm, operands: VectorOperands) => {
    const access = accessOf(code, form, operands);
    const { wave, waveSize, addresses, update } = access;
    const exec = Local.holding(code, load(wave, Field.exec, waveSize));
    code.if(exec.isZero().node, () => code.return());
    charge(access, update ? exec.countOnes().shl(1) : exec.countOnes().shr(1));
    forEachLane(code, exec, (lane, next) => {
      const at = addresses.add(lane.shl(2));
      const address = Local.holding(code, addressFrom(access, load(at, 0), load(at, rowBytes(waveSize))));
      (update ? updateLane : moveLane)(access, lane, address, next);
    });
  },
);
