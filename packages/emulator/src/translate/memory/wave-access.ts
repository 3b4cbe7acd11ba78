/**
 * The routine that carries out a vector memory instruction with one range check for the whole wave. It looks for
 * consecutive elements, then for one address in all lanes, and then for addresses that at least share a block. What
 * is left, and that includes every access that faults, goes a lane at a time.
 */

import { Area, Field, rowBytes } from "../../layout.ts";
import { Action } from "../../memory/request.ts";
import { Int, Scalar } from "../../values/index.ts";
import { LANES } from "../../values/int.ts";
import { type Effect, Type } from "../../wasm/expression.ts";
import type { FunctionBuilder } from "../../wasm/function.ts";
import { shuffle } from "../../wasm/instructions.ts";
import { forEachLane, ifAll, Local, load, loadLanes, storeLanes } from "../emit.ts";
import { routines } from "../routines.ts";
import { type ActiveLanes, allLanes, loopOverQuads, type Quad, someLanes } from "./active-lanes.ts";
import { charge, isOnStack, linearPlaces, locateRange, MAX_RANGE, scratchPlace } from "./addressing.ts";
import {
  accessOf,
  addressFrom,
  dwordsOf,
  laneAccess,
  readDwords,
  transfer,
  updateAt,
  type VectorAccess,
  type VectorForm,
  type VectorOperands,
} from "./lane-access.ts";
import { canPack, loadPacked, storePacked, transpose } from "./transpose.ts";

const swapHalves = shuffle(2, 3, 0, 1);
const swapNeighbours = shuffle(1, 0, 3, 2);

/** Combines a value from every lane into one. */
class Reduction {
  readonly #variable;
  readonly #combine: (a: Int, b: Int) => Int;

  constructor(code: FunctionBuilder, start: Int, combine: (a: Int, b: Int) => Int) {
    this.#variable = code.variable(Type.v128);
    this.#combine = combine;
    code.emit(this.#variable.set(start.node));
  }

  include(value: Int): Effect {
    return this.#variable.set(this.#combine(this.lanes, value).node);
  }

  /** The four partial results. */
  get lanes(): Int {
    return new Int(this.#variable.value);
  }

  get result(): Scalar {
    const fold = (value: Int, swap: typeof swapHalves) =>
      this.#combine(value, new Int(swap(value.node, value.node)));
    return fold(fold(this.lanes, swapHalves), swapNeighbours).scalar(0);
  }
}

/** Each of the attempts returns from the routine if it has served the access. */
class Attempts {
  readonly #access: VectorAccess;
  readonly #lanes: ActiveLanes;
  readonly #row: number;
  /** The first active lane's address registers. */
  readonly #low: Scalar;
  readonly #high: Scalar;

  constructor(access: VectorAccess, lanes: ActiveLanes) {
    const { code, addresses, addressDwords, waveSize } = access;
    this.#access = access;
    this.#lanes = lanes;
    this.#row = rowBytes(waveSize);
    const first = addresses.add(lanes.first.shl(2));
    this.#low = addressDwords > 0 ? Local.holding(code, load(first, 0)) : Scalar.of(0);
    this.#high = addressDwords > 1 ? Local.holding(code, load(first, this.#row)) : Scalar.of(0);
  }

  emit(): void {
    const { code, space, action, bytes, addresses, addressDwords } = this.#access;
    const { first, last, areAll } = this.#lanes;
    if (addressDwords === 0) {
      this.#oneAddress();
      return;
    }
    // The last lane tells which pattern is worth checking.
    const end = Local.holding(code, load(addresses.add(last.shl(2)), 0));
    const mayBeLinear = space !== "scratch";
    // Writing back an inactive lane's old bytes could undo another thread's store.
    if (mayBeLinear && canPack(bytes) && (action === Action.load || (action === Action.store && areAll))) {
      const fits = [end.sub(this.#low).eq(last.sub(first).mul(bytes)), end.gt(this.#low)];
      ifAll(code, fits, () => this.#ifStride(bytes, () => this.#consecutive()));
    }
    if (action === Action.load || (action === Action.store && this.#isOnStack()))
      code.if(end.eq(this.#low).node, () => this.#ifStride(0, () => this.#oneAddress()));
    if (mayBeLinear) code.if((this.#isOnStack()?.isZero() ?? Scalar.of(1)).node, () => this.#oneBlock());
  }

  #addressOf(low: Scalar): Scalar {
    return addressFrom(this.#access, low, this.#high);
  }

  #isOnStack(): Scalar | undefined {
    return isOnStack(this.#access, this.#addressOf(this.#low));
  }

  /** The bits in which the lanes' high dwords differ from the first lane's. */
  #highDifference(quad: Quad): Int {
    return quad.load(this.#access.addresses, this.#row).xor(Int.splat(this.#high));
  }

  #ifStride(stride: number, then: () => void): void {
    const { code, addresses, addressDwords } = this.#access;
    const start = Int.splat(this.#low.sub(this.#lanes.first.mul(stride)));
    const firstQuad =
      stride === 0 ? start : loadLanes(Scalar.of(0), Area.laneIds).shl(Math.log2(stride)).add(start);
    const expected = new Reduction(code, firstQuad, (a, b) => a.add(b));
    const differences = new Reduction(code, Int.of(0), (a, b) => a.or(b));
    this.#lanes.eachQuad((quad) => {
      const low = quad.load(addresses).xor(expected.lanes);
      const difference = quad.where(addressDwords === 2 ? low.or(this.#highDifference(quad)) : low, 0);
      return [
        differences.include(difference),
        ...(stride === 0 ? [] : [expected.include(Int.of(4 * stride))]),
      ];
    });
    code.block((differs) => {
      code.jumpIf(differences.lanes.isAnySet().node, differs);
      then();
    });
  }

  /** Writes rows from `to` on, and returns from the routine. */
  #fill(to: Scalar, values: (quad: Quad) => Int[]): void {
    this.#lanes.eachQuad((quad) =>
      values(quad).map((value, dword) => quad.store(to, dword * this.#row, value)),
    );
    this.#access.code.return();
  }

  #rowsAt(first: Scalar): (quad: Quad) => Int[] {
    return (quad) => dwordsOf(this.#access).map((dword) => quad.load(first, dword * this.#row));
  }

  #consecutive(): void {
    const { code, action, bytes, signed, data } = this.#access;
    const { first, last } = this.#lanes;
    const pointer = locateRange(
      this.#access,
      this.#addressOf(this.#low),
      last.sub(first).add(1).mul(bytes),
      true,
    );
    code.if(pointer.node, () => {
      const array = Local.holding(code, pointer.sub(first.mul(bytes)));
      if (action === Action.load) {
        this.#fill(data, (quad) => loadPacked(...quad.within(array, bytes), bytes, signed));
      } else {
        this.#lanes.eachQuad((quad) =>
          storePacked(...quad.within(array, bytes), bytes, this.#rowsAt(data)(quad)),
        );
        code.return();
      }
    });
  }

  #oneAddress(): void {
    const access = this.#access;
    const { code, action, bytes, data } = access;
    const address = Local.holding(code, this.#addressOf(this.#low));
    const scratch = bytes >= 4 && action !== Action.compareExchange && scratchPlace(access, address);
    if (scratch) {
      ifAll(code, scratch.conditions, () => {
        const rows = Local.holding(code, scratch.pointer);
        if (action === Action.load) this.#fill(data, this.#rowsAt(rows));
        else this.#fill(rows, this.#rowsAt(data));
      });
    }
    if (action !== Action.load) return;
    for (const { conditions, pointer } of linearPlaces(access, address)) {
      ifAll(code, conditions, () => {
        const dwords = readDwords(access, pointer, 4);
        const values = dwords.map(() => Local.declare(code));
        code.emitTogether(values.map((local, dword) => local.set(dwords[dword] as Scalar)));
        this.#fill(data, () => values.map((value) => Int.splat(value)));
      });
    }
  }

  /** Strides, gathers, scatters and atomics: the lowest and the highest address stand for all the others. */
  #oneBlock(): void {
    const access = this.#access;
    const { code, bytes, addresses, addressDwords, update } = access;
    const first = Int.splat(this.#low);
    const least = new Reduction(code, first, (a, b) => a.min(b));
    const most = new Reduction(code, first, (a, b) => a.max(b));
    const strays = new Reduction(code, Int.of(0), (a, b) => a.or(b));
    this.#lanes.eachQuad((quad) => {
      const low = quad.where(quad.load(addresses), first);
      let stray = addressDwords === 2 ? quad.where(this.#highDifference(quad), 0) : undefined;
      if (update)
        stray = low
          .xor(first)
          .and(bytes - 1)
          .or(stray ?? 0);
      return [least.include(low), most.include(low), ...(stray ? [strays.include(stray)] : [])];
    });
    const lowest = Local.holding(code, least.result);
    const span = Local.holding(code, most.result.sub(lowest));
    code.if(span.lt(MAX_RANGE).and(strays.lanes.isAnySet().isZero()).node, () => {
      const pointer = locateRange(access, this.#addressOf(lowest), span.add(bytes));
      code.if((update ? pointer.ne(0).and(pointer.and(bytes - 1).isZero()) : pointer).node, () => {
        charge(access, this.#lanes.mask.countOnes().shr(update ? 0 : 2));
        this.#unchecked(Local.holding(code, pointer.sub(lowest)));
        code.return();
      });
    });
  }

  /** Each lane's bytes are its low address dword past `origin`. */
  #unchecked(origin: Scalar): void {
    const access = this.#access;
    const { code, action, bytes, addresses, data, update } = access;
    const pointerOf = (lane: Scalar) => origin.add(load(addresses.add(lane.shl(2)), 0));
    if (update || !this.#lanes.areAll) {
      forEachLane(code, this.#lanes.mask, (lane) => {
        if (update) updateAt(access, lane, Local.holding(code, pointerOf(lane)));
        else code.emitTogether(transfer(access, lane, pointerOf(lane), 4));
      });
      return;
    }
    loopOverQuads(code, access.waveSize, (quad) => {
      const [row, at] = quad.within(addresses, 4);
      const pointers = LANES.map((lane) => origin.add(load(row, at + 4 * lane)));
      if (action === Action.load)
        return this.#gather(pointers).map((value, dword) => quad.store(data, dword * this.#row, value));
      const stores =
        bytes === 16
          ? transpose(this.#rowsAt(data)(quad)).map((value, lane) => [
              storeLanes(pointers[lane] as Scalar, 0, value),
            ])
          : pointers.map((pointer, lane) => transfer(access, quad.lane(lane), pointer, 4));
      // Effects happen from the last to the first, and the highest lane must win.
      return stores.flat().reverse();
    });
  }

  #gather(pointers: readonly Scalar[]): Int[] {
    const access = this.#access;
    if (access.bytes === 16) return transpose(pointers.map((pointer) => loadLanes(pointer)));
    const lanes = pointers.map((pointer) => readDwords(access, pointer, 4));
    return dwordsOf(access).map((dword) =>
      Int.fromLanes((lane) => ((lanes[lane] as Scalar[])[dword] as Scalar).node),
    );
  }
}

/** A wave with some lanes inactive has a routine of its own, so that the usual one stays small. */
const partialWaveAccess = routines("some lanes", (code, form: VectorForm, operands: VectorOperands) => {
  const exec = Local.holding(code, load(operands.wave, Field.exec, form.waveSize));
  code.if(exec.and(exec.sub(1)).ne(0).node, () =>
    new Attempts(accessOf(code, form, operands), someLanes(code, exec)).emit(),
  );
  code.emit(laneAccess(form, operands));
});

export const waveAccess = routines("wave", (code, form: VectorForm, operands: VectorOperands) => {
  code.if(
    load(operands.wave, Field.exec, form.waveSize).eq(-1).node,
    () => {
      new Attempts(accessOf(code, form, operands), allLanes(code, form.waveSize)).emit();
      code.emit(laneAccess(form, operands));
    },
    () => code.emit(partialWaveAccess(form, operands)),
  );
});
