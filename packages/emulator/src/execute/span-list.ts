/** Joins a wave's addresses into spans. That visits every lane, so it is done in WebAssembly, four lanes at a time. */

import { Area, rowBytes } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import { ifAll, Local, load, loadLanes, store } from "../translate/emit.ts";
import { Int, Scalar } from "../values/index.ts";
import { type Expression, Type } from "../wasm/expression.ts";
import { FunctionBuilder } from "../wasm/function.ts";
import { f64, shuffle } from "../wasm/instructions.ts";
import { compile } from "../wasm/module.ts";

const MAX_LANES = 64;
/** No span is longer than this. */
const MAX_SPAN = MAX_LANES * 16;

const ROW = rowBytes(MAX_LANES);
/** Where each part of the list is. */
const Part = {
  addresses: Area.spans,
  lengths: Area.spans + 2 * ROW,
  firstLanes: Area.spans + 3 * ROW,
  laneCounts: Area.spans + 4 * ROW,
  spareRows: Area.spans + 5 * ROW,
  zeros: Area.spans + 7 * ROW,
  extent: Area.spans + 8 * ROW,
} as const;

/**
 * Gives the number of spans. The lanes' low dwords are in the row at `lows`, and their high ones at `highs` unless that
 * is 0. `shared` is added to each, and `sharedLow` is its low dword. With `isOffset` set, only the sum's low dword is
 * kept, and `highs` must be 0.
 */
type Join = (
  lows: number,
  highs: number,
  activeLow: number,
  activeHigh: number,
  bytes: number,
  shared: number,
  sharedLow: number,
  isOffset: number,
) => number;

/** One thread finds one access at a time, so all the instructions of a machine share its list. */
export class SpanList {
  static readonly #known = new WeakMap<Memory, SpanList>();
  /** Where there is a row of zeros, and where `spareRows` is. */
  static readonly ZEROS = Part.zeros;
  static readonly SPARE_ROWS = Part.spareRows;

  readonly addresses: Float64Array;
  readonly lengths: Int32Array;
  readonly firstLanes: Int32Array;
  readonly laneCounts: Int32Array;
  /** The lowest address, and the one after the highest. */
  readonly extent: Float64Array;
  /** A row of 64 low dwords and one of high ones, for addresses that are in no register. */
  readonly spareRows: Int32Array;
  readonly join: Join;

  static of(memory: Memory): SpanList {
    const list = SpanList.#known.get(memory) ?? new SpanList(memory);
    SpanList.#known.set(memory, list);
    return list;
  }

  private constructor({ wasm }: Memory) {
    this.addresses = new Float64Array(wasm.buffer, Part.addresses, MAX_LANES);
    this.lengths = new Int32Array(wasm.buffer, Part.lengths, MAX_LANES);
    this.firstLanes = new Int32Array(wasm.buffer, Part.firstLanes, MAX_LANES);
    this.laneCounts = new Int32Array(wasm.buffer, Part.laneCounts, MAX_LANES);
    this.extent = new Float64Array(wasm.buffer, Part.extent, 2);
    this.spareRows = new Int32Array(wasm.buffer, Part.spareRows, 2 * MAX_LANES);
    this.join = compile(defineJoin(), { memory: wasm }) as Join;
  }
}

const oneLaneBack = shuffle(3, 4, 5, 6);

const isAboutToWrap = (dword: Scalar) => dword.ge(-MAX_SPAN);

/** The lanes in one half of a row whose dword is `stride` more than that of the lane before. */
function lanesThatRise(row: Scalar, half: number, stride: Int): Scalar {
  // Lane 0 is compared with whatever lies before the row. It always starts a span, so that does no harm.
  const quadAt = (quad: number) => loadLanes(row.sub(16), half * rowBytes(32) + 16 * (quad + 1));
  const bitsOf = (quad: number) => {
    const before = new Int(oneLaneBack(quadAt(quad - 1).node, quadAt(quad).node));
    const rises = quadAt(quad).sub(before).eq(stride);
    return rises.mask().shl(4 * quad);
  };
  return Array.from({ length: 8 }, (_, quad) => bitsOf(quad)).reduce((all, bits) => all.or(bits));
}

type Lanes = Record<"lows" | "highs" | "active" | "bytes", Scalar>;

/** Which of the active lanes go on from the lane before, with the next element or with the same one. */
function compareNeighbours(code: FunctionBuilder, { lows, highs, active, bytes }: Lanes) {
  const [consecutive, repeating] = [Local.declare(code, 64), Local.declare(code, 64)];
  const inHalf = (half: number) => {
    const candidates = Local.holding(code, half === 0 ? active.low : active.high);
    const sharesHigh = lanesThatRise(highs, half, Int.of(0));
    code.if(highs.node, () => code.emit(candidates.set(candidates.and(sharesHigh))));
    const include = (lanes: Local, stride: Int) => {
      const found = lanesThatRise(lows, half, stride).and(candidates).resize(64);
      return lanes.set(lanes.or(found.shl(32 * half)));
    };
    code.emitTogether([include(consecutive, Int.splat(bytes)), include(repeating, Int.of(0))]);
  };
  inHalf(0);
  code.if(active.high.node, () => inHalf(1));
  return { consecutive, repeating };
}

function defineJoin(): FunctionBuilder {
  const { i32 } = Type;
  const parameters = [i32, i32, i32, i32, i32, Type.f64, i32, i32];
  const code = new FunctionBuilder("join", { parameters, result: i32 });
  const integer = (index: number) => new Local(code.parameter(index));
  const [lows, highs, bytes] = [integer(0), integer(1), integer(4)];
  const [shared, sharedLow, isOffset] = [code.parameter(5), integer(6), integer(7)];
  /** The active lanes that are in no span yet. */
  const rest = Local.holding(code, Scalar.join(integer(2), integer(3)));
  code.if(rest.isZero().node, () => code.return(Scalar.of(0).node));
  const { consecutive, repeating } = compareNeighbours(code, { lows, highs, active: rest, bytes });

  const origin = code.variable(Type.f64);
  code.if(isOffset.isZero().node, () => code.emit(origin.set(shared.value)));
  const addressOf = (place: Scalar): Expression => f64.add(origin.value, f64.convert_i64_u(place.node));
  const [count, highest] = [Local.declare(code), Local.declare(code, 64)];
  const lowest = Local.holding(code, Scalar.of(-1n, 64));

  code.loop((nextSpan) => {
    const lane = Local.holding(code, rest.trailingZeros());
    const low = Local.holding(code, load(lows.add(lane.shl(2)), 0));
    const place = Local.holding(code, isOffset.select(low.add(sharedLow), low).resize(64));
    code.if(highs.node, () => code.emit(place.set(Scalar.join(low, load(highs.add(lane.shl(2)), 0)))));
    const [lanes, length] = [Local.holding(code, Scalar.of(1)), Local.holding(code, bytes)];
    const followers = (links: Scalar) => links.shr(1).shr(lane.resize(64));
    const isLinked = followers(consecutive.or(repeating)).low.and(1);
    const mayWrap = isAboutToWrap(low).or(isAboutToWrap(low.add(sharedLow)));
    ifAll(code, [isLinked, mayWrap.isZero()], () => {
      const repeats = Local.holding(code, followers(repeating).low.and(1));
      code.emit(lanes.set(followers(repeats.select(repeating, consecutive)).not().trailingZeros().add(1)));
      code.emit(length.set(repeats.select(bytes, lanes.mul(bytes))));
    });

    const column = count.shl(2);
    const end = place.add(length.resize(64));
    code.emitTogether([
      f64.store(Part.addresses, count.shl(3).node, addressOf(place)),
      store(column, Part.lengths, length),
      store(column, Part.firstLanes, lane),
      store(column, Part.laneCounts, lanes),
      lowest.set(place.lt(lowest).select(place, lowest)),
      highest.set(end.gt(highest).select(end, highest)),
      rest.set(rest.and(Scalar.of(-2n, 64).shl(lane.add(lanes).sub(1).resize(64)))),
      count.set(count.add(1)),
    ]);
    code.jumpIf(rest.ne(0).node, nextSpan);
  });
  const zero = Scalar.of(0).node;
  code.emitTogether([
    f64.store(Part.extent, zero, addressOf(lowest)),
    f64.store(Part.extent + 8, zero, addressOf(highest)),
  ]);
  code.return(count.node);
  return code;
}
