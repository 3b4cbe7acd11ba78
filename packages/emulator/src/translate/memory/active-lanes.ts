/** Two ways to visit a wave's active lanes, four at a time: straight-line code when all are active, and a masked loop. */

import type { WaveSize } from "../../isa/index.ts";
import { type Bool, type Int, Scalar } from "../../values/index.ts";
import type { Effect } from "../../wasm/expression.ts";
import type { FunctionBuilder } from "../../wasm/function.ts";
import { expand, Local, loadLanes, storeLanes } from "../emit.ts";

/** Four lanes. The first of them is a number in straight-line code. */
export class Quad {
  readonly #first: number | Scalar;
  readonly #active: Bool | undefined;

  constructor(first: number | Scalar, active?: Bool) {
    this.#first = first;
    this.#active = active;
  }

  lane(index: number): Scalar {
    return typeof this.#first === "number" ? Scalar.of(this.#first + index) : this.#first.add(index);
  }

  /** Where the quad's elements are in an array at `pointer`, as a pointer and a constant offset. */
  within(pointer: Scalar, elementBytes: number): [Scalar, number] {
    const first = this.#first;
    return typeof first === "number"
      ? [pointer, first * elementBytes]
      : [pointer.add(first.mul(elementBytes)), 0];
  }

  load(row: Scalar, offset = 0): Int {
    const [pointer, at] = this.within(row, 4);
    return loadLanes(pointer, at + offset);
  }

  /** Writes the active lanes of a row that no other thread can be writing. */
  store(row: Scalar, offset: number, value: Int): Effect {
    const [pointer, at] = this.within(row, 4);
    return storeLanes(pointer, at + offset, this.where(value, this.load(row, offset)));
  }

  /** `value` in the active lanes, and `otherwise` in the rest. */
  where(value: Int, otherwise: Int | number): Int {
    return this.#active ? this.#active.select(value, otherwise) : value;
  }
}

export interface ActiveLanes {
  readonly areAll: boolean;
  readonly mask: Scalar;
  readonly first: Scalar;
  readonly last: Scalar;
  /** Emits the effects for each quad up to the last active one. The operands of a quad's effects are read first. */
  eachQuad(effects: (quad: Quad) => Effect[]): void;
}

export function allLanes(code: FunctionBuilder, waveSize: WaveSize): ActiveLanes {
  return {
    areAll: true,
    mask: Scalar.of(-1, waveSize),
    first: Scalar.of(0),
    last: Scalar.of(waveSize - 1),
    eachQuad(effects) {
      for (let lane = 0; lane < waveSize; lane += 4) code.emitTogether(effects(new Quad(lane)));
    },
  };
}

/** Visits every quad in a loop, for a body that is too long to be worth repeating. */
export function loopOverQuads(
  code: FunctionBuilder,
  waveSize: WaveSize,
  effects: (quad: Quad) => Effect[],
): void {
  const lane = Local.holding(code, Scalar.of(0));
  code.loop((again) => {
    code.emitTogether([...effects(new Quad(lane)), lane.set(lane.add(4))]);
    code.jumpIf(lane.ne(waveSize).node, again);
  });
}

/** `mask` must not be empty. */
export function someLanes(code: FunctionBuilder, mask: Scalar): ActiveLanes {
  return {
    areAll: false,
    mask,
    first: Local.holding(code, mask.trailingZeros()),
    last: Local.holding(code, Scalar.of(mask.bits - 1).sub(mask.leadingZeros())),
    eachQuad(effects) {
      const [lane, rest] = [Local.holding(code, Scalar.of(0)), Local.holding(code, mask)];
      code.loop((again) => {
        code.emitTogether([
          ...effects(new Quad(lane, expand(rest))),
          lane.set(lane.add(4)),
          rest.set(rest.shr(4)),
        ]);
        code.jumpIf(rest.ne(0).node, again);
      });
    },
  };
}
