/**
 * The routine that carries out one form of vector memory instruction for a whole wave. It looks for the two patterns
 * that SIMD can serve, one address for all lanes and consecutive dwords, and otherwise takes a lane at a time.
 */

import { Area, Field, GRANULE, rowBytes } from "../layout.ts";
import { Action } from "../memory/request.ts";
import { type Bool, Int, Scalar } from "../values/index.ts";
import { type Effect, Type } from "../wasm/expression.ts";
import type { Label } from "../wasm/function.ts";
import { i32, i64 } from "../wasm/instructions.ts";
import { type Accessor, charge, linearPlaces, scratchPlace, slowPath } from "./addressing.ts";
import type { Update } from "./atomics.ts";
import {
  forEachLane,
  forEachQuad,
  Local,
  load,
  loadLanes,
  loadNarrow,
  store,
  storeLanes,
  storeNarrow,
} from "./emit.ts";

/** The operands that are vector registers are given as the addresses of their rows. */
export interface VectorAccess extends Accessor {
  readonly signed: boolean;
  readonly seeksPatterns: boolean;
  /** How many dwords each lane adds to `base`. */
  readonly addressDwords: number;
  readonly addresses: Scalar;
  readonly base: Scalar;
  /** What is loaded into or stored from; an atomic's first operand. */
  readonly data: Scalar;
  readonly atomic?: { readonly update: Update; readonly second: Scalar; readonly result: Scalar };
}

export function defineVectorAccess(access: VectorAccess): void {
  const { code, wave, waveSize, atomic } = access;
  const exec = Local.holding(code, load(wave, Field.exec, waveSize));
  code.if(exec.isZero().node, () => code.return());
  if (access.seeksPatterns) code.if(exec.and(exec.sub(1)).ne(0).node, () => tryPatterns(access, exec));
  charge(access, atomic ? exec.countOnes().shl(1) : exec.countOnes().shr(1));
  forEachLane(code, exec, (lane, next) => {
    const address = Local.holding(code, addressOf(access, lane));
    if (atomic) updateLane(access, atomic, lane, address);
    else moveLane(access, lane, address, next);
  });
}

function addressOf({ space, addressDwords, addresses, base, waveSize }: VectorAccess, lane: Scalar): Scalar {
  if (addressDwords === 0) return base;
  const at = addresses.add(lane.shl(2));
  const low = load(at, 0);
  if (addressDwords === 2) return base.add(Scalar.join(low, load(at, rowBytes(waveSize))));
  return space === "global" ? base.add(low) : Scalar.join(base.low.add(low), base.high);
}

const dwordsOf = ({ bytes }: Accessor) => Array.from({ length: Math.ceil(bytes / 4) }, (_, dword) => dword);

/** The dwords at `pointer`. Pairs of consecutive ones are read at once, so that another thread cannot tear them. */
function readDwords(access: VectorAccess, pointer: Scalar, stride: number): Scalar[] {
  const { bytes, signed } = access;
  if (bytes < 4) return [loadNarrow(pointer, bytes, signed)];
  if (bytes !== 8 || stride !== 4) return dwordsOf(access).map((dword) => load(pointer, stride * dword));
  const pair = load(pointer, 0, 64);
  return [pair.low, pair.high];
}

function transfer(access: VectorAccess, lane: Scalar, pointer: Scalar, stride: number): Effect[] {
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
  const finishIf = (isValid: Scalar, pointer: Scalar, stride: number) =>
    code.if(isValid.node, () => {
      code.emitTogether(transfer(access, lane, pointer, stride));
      code.jump(next);
    });
  for (const { isValid, pointer } of linearPlaces(access, address)) finishIf(isValid, pointer, 4);
  const scratch = scratchPlace(access, address);
  if (scratch) finishIf(scratch.isValid, scratch.pointer.add(lane.shl(2)), rowBytes(waveSize));

  if (action === Action.load) slowPath(access, action, address, lane);
  code.emitTogether(transfer(access, lane, wave.add(Field.transfer), 4));
  if (action === Action.store) slowPath(access, action, address, lane);
}

function updateLane(
  access: VectorAccess,
  atomic: NonNullable<VectorAccess["atomic"]>,
  lane: Scalar,
  address: Scalar,
) {
  const { code, bytes, wave, waveSize } = access;
  const bits = bytes === 8 ? 64 : 32;
  const row = rowBytes(waveSize);
  const operand = (register: Scalar) => {
    const at = register.add(lane.shl(2));
    return bits === 32 ? load(at, 0) : Scalar.join(load(at, 0), load(at, row));
  };
  const pointer = Local.holding(code, Scalar.of(0));
  for (const place of linearPlaces(access, address)) {
    code.if(place.isValid.and(place.pointer.and(bytes - 1).isZero()).node, () =>
      code.emit(pointer.set(place.pointer)),
    );
  }

  // The slow path has no plain load here: its first exchange, which guesses zero, serves as one.
  const [old, found, updated] = [
    Local.declare(code, bits),
    Local.declare(code, bits),
    Local.declare(code, bits),
  ];
  code.emit(found.set(pointer.select(load(pointer, 0, bits), 0)));
  code.loop((retry) => {
    code.emitTogether([
      old.set(found),
      updated.set(atomic.update(found, operand(access.data), operand(atomic.second))),
    ]);
    const exchange = (bits === 32 ? i32 : i64).atomic_cmpxchg(0, pointer.node, old.node, updated.node);
    code.if(
      pointer.node,
      () => code.emit(found.set(new Scalar(exchange))),
      () => {
        code.emitTogether([store(wave, Field.transfer, old), store(wave, Field.transfer + 8, updated)]);
        slowPath(access, Action.compareExchange, address, lane);
        code.emit(found.set(load(wave, Field.transfer, bits)));
      },
    );
    code.jumpIf(found.ne(old).node, retry);
  });
  const result = atomic.result.add(lane.shl(2));
  code.emit(store(result, 0, old.low));
  if (bits === 64) code.emit(store(result, row, old.high));
}

/** Returns from the routine if the active lanes' addresses have a pattern that it can serve. */
function tryPatterns(access: VectorAccess, exec: Scalar): void {
  const { code, addressDwords, addresses, waveSize, bytes, space } = access;
  const first = Local.holding(code, exec.trailingZeros());
  const address = Local.holding(code, addressOf(access, first));
  if (addressDwords === 0) {
    tryOneAddress(access, exec, address);
    return;
  }

  const row = rowBytes(waveSize);
  const low = Local.holding(code, load(addresses.add(first.shl(2)), 0));
  const high = addressDwords === 2 && Local.holding(code, load(addresses.add(first.shl(2)), row));
  /** Whether each active lane's low dword is what `expected` says, and its high dword the first lane's. */
  const matches = (expected: (byteOffset: Scalar) => Int) => {
    const differences = code.variable(Type.v128);
    code.emit(differences.set(Int.of(0).node));
    forEachQuad(code, exec, waveSize, (at, active) => {
      let difference = loadLanes(addresses.add(at)).xor(expected(at));
      if (high) difference = difference.or(loadLanes(addresses.add(at), row).xor(Int.splat(high)));
      code.emit(differences.set(masked(difference, active).or(new Int(differences.value)).node));
    });
    return new Int(differences.value).ne(0).any().isZero();
  };

  // The last lane tells which pattern is worth checking.
  const last = Local.holding(code, Scalar.of(waveSize - 1).sub(exec.leadingZeros()));
  const span = Local.holding(code, load(addresses.add(last.shl(2)), 0).sub(low));
  code.if(span.isZero().node, () => {
    code.if(matches(() => Int.splat(low)).node, () => tryOneAddress(access, exec, address));
  });
  if (bytes !== 4 || space === "scratch" || space === "buffer") return;
  code.if(span.eq(last.sub(first).shl(2)).and(low.add(span).ge(low)).node, () => {
    const start = Local.holding(code, low.sub(first.shl(2)));
    const consecutive = matches((at) => Int.splat(start).add(byteOffsets(at)));
    code.if(consecutive.node, () => tryConsecutive(access, exec, address, first, span));
  });
}

const masked = (value: Int, active?: Bool) => (active ? value.and(active.bits) : value);
const byteOffsets = (at: Scalar) => loadLanes(at, Area.laneIds).shl(2);

/** Copies the active lanes of rows, where `value` gives four lanes of one. */
function fillRows(
  access: VectorAccess,
  exec: Scalar,
  to: Scalar,
  value: (at: Scalar, dword: number) => Int,
): void {
  const { code, waveSize } = access;
  forEachQuad(code, exec, waveSize, (at, active) => {
    const write = (dword: number) => {
      const offset = dword * rowBytes(waveSize);
      const target = to.add(at);
      return storeLanes(
        target,
        offset,
        active ? active.select(value(at, dword), loadLanes(target, offset)) : value(at, dword),
      );
    };
    code.emitTogether(dwordsOf(access).map(write));
  });
  code.return();
}

function tryOneAddress(access: VectorAccess, exec: Scalar, address: Scalar): void {
  const { code, action, bytes, data, waveSize } = access;
  const rowsAt = (from: Scalar) => (at: Scalar, dword: number) =>
    loadLanes(from.add(at), dword * rowBytes(waveSize));
  const scratch = bytes >= 4 && scratchPlace(access, address);
  if (scratch) {
    code.if(scratch.isValid.node, () => {
      const rows = Local.holding(code, scratch.pointer);
      if (action === Action.load) fillRows(access, exec, data, rowsAt(rows));
      else fillRows(access, exec, rows, rowsAt(data));
    });
  }
  if (action !== Action.load) return;
  for (const { isValid, pointer } of linearPlaces(access, address)) {
    code.if(isValid.node, () => {
      const dwords = readDwords(access, pointer, 4);
      const values = dwords.map(() => Local.declare(code));
      code.emitTogether(values.map((local, dword) => local.set(dwords[dword] as Scalar)));
      fillRows(access, exec, data, (_, dword) => Int.splat(values[dword] as Scalar));
    });
  }
}

function tryConsecutive(
  access: VectorAccess,
  exec: Scalar,
  address: Scalar,
  first: Scalar,
  span: Scalar,
): void {
  const { code, action, data, waveSize } = access;
  // Every granule is checked, or the range could straddle the gap between two blocks.
  const checks = Array.from({ length: rowBytes(waveSize) / GRANULE + 1 }, (_, granule) => {
    const step = granule * GRANULE;
    return linearPlaces(access, address.add(span.lt(step).select(span, step)));
  });
  checks[0]?.forEach(({ pointer }, place) => {
    let isValid = checks
      .map((places) => places[place]?.isValid as Scalar)
      .reduce((all, each) => all.and(each));
    // Writing back an inactive lane's old dword could undo another thread's store.
    if (action === Action.store) isValid = isValid.and(exec.eq(-1));
    code.if(isValid.node, () => {
      const row = Local.holding(code, pointer.sub(first.shl(2)));
      const [to, from] = action === Action.load ? [data, row] : [row, data];
      fillRows(access, exec, to, (at) => loadLanes(from.add(at)));
    });
  });
}
