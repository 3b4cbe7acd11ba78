/** Loads, stores and loops over the WebAssembly memory, in the terms of `values/`. */

import { Area } from "../layout.ts";
import { Bool, Int, Scalar, type ScalarLike } from "../values/index.ts";
import { type Effect, Type, type Variable } from "../wasm/expression.ts";
import type { FunctionBuilder, Label } from "../wasm/function.ts";
import { i32, i64, v128 } from "../wasm/instructions.ts";

export function load(pointer: Scalar, offset: number, bits: 32 | 64 = 32): Scalar {
  return new Scalar((bits === 32 ? i32 : i64).load(offset, pointer.node));
}

export function store(pointer: Scalar, offset: number, value: Scalar): Effect {
  return (value.bits === 32 ? i32 : i64).store(offset, pointer.node, value.node);
}

/** One or two bytes. */
export function loadNarrow(pointer: Scalar, bytes: number, signed: boolean): Scalar {
  return new Scalar(i32[`load${bytes === 1 ? 8 : 16}_${signed ? "s" : "u"}`](0, pointer.node));
}

export function storeNarrow(pointer: Scalar, bytes: number, value: Scalar): Effect {
  return (bytes === 1 ? i32.store8 : i32.store16)(0, pointer.node, value.node);
}

export function loadLanes(pointer: Scalar, offset = 0): Int {
  return new Int(v128.load(offset, pointer.node));
}

export function storeLanes(pointer: Scalar, offset: number, value: Int): Effect {
  return v128.store(offset, pointer.node, value.node);
}

/** The lowest four bits of `mask`, one to a lane. */
export function expand(mask: Scalar): Bool {
  return new Bool(v128.load(Area.laneMasks, mask.low.and(15).shl(4).node));
}

/** A scalar variable. */
export class Local extends Scalar {
  declare private readonly variable: Variable;

  constructor(variable: Variable) {
    super(variable.value);
    this.variable = variable;
  }

  static declare(code: FunctionBuilder, bits: 32 | 64 = 32): Local {
    return new Local(code.variable(bits === 32 ? Type.i32 : Type.i64));
  }

  /** A new variable that holds `value`, which is so evaluated here and now. */
  static holding(code: FunctionBuilder, value: Scalar): Local {
    const local = Local.declare(code, value.bits);
    code.emit(local.set(value));
    return local;
  }

  set(value: ScalarLike): Effect {
    return this.variable.set((typeof value === "object" ? value : Scalar.of(value, this.bits)).node);
  }
}

/** Visits the lanes of a mask that is not empty, lowest first. Jumping to `next` ends a lane's turn. */
export function forEachLane(code: FunctionBuilder, mask: Scalar, body: (lane: Scalar, next: Label) => void) {
  const rest = Local.holding(code, mask);
  code.loop((again) => {
    code.block((next) => body(Local.holding(code, rest.trailingZeros()), next));
    code.emit(rest.set(rest.and(rest.sub(1))));
    code.jumpIf(rest.ne(0).node, again);
  });
}

/** Tests the conditions in turn, which V8 compiles to less than it does their conjunction. */
export function ifAll(code: FunctionBuilder, conditions: readonly Scalar[], then: () => void): void {
  const [first, ...rest] = conditions;
  if (first) code.if(first.node, () => ifAll(code, rest, then));
  else then();
}
