import type { WaveSize } from "../../isa/index.ts";
import { Field } from "../../layout.ts";
import { type Int, Scalar } from "../../values/index.ts";
import { type Effect, type Expression, precompiled } from "../../wasm/expression.ts";
import type { FunctionBuilder } from "../../wasm/function.ts";
import { expand, Local, load } from "../emit.ts";

/** A function's loop over a wave, four lanes at a time. It is emitted often, so its fixed parts are encoded once. */
export class LaneLoop {
  /** The first of the current four lanes, and the wave's address plus that lane's offset in a row. */
  readonly lane: Scalar;
  readonly quad: Scalar;
  readonly exec: Scalar;
  /** All ones in the active lanes. */
  readonly active: Int;
  readonly #code: FunctionBuilder;
  readonly #start: readonly Effect[];
  readonly #advance: readonly Effect[];
  readonly #goesOn: Expression;

  constructor(code: FunctionBuilder, wave: Scalar, waveSize: WaveSize) {
    const [lane, quad, rest] = [Local.declare(code), Local.declare(code), Local.declare(code, waveSize)];
    this.lane = lane;
    this.quad = quad;
    this.exec = new Scalar(precompiled(load(wave, Field.exec, waveSize).node));
    this.active = expand(rest).bits;
    this.#code = code;
    this.#start = [lane.set(0), quad.set(wave), rest.set(this.exec)].map(precompiled);
    this.#advance = [lane.set(lane.add(4)), quad.set(quad.add(16)), rest.set(rest.shr(4))].map(precompiled);
    // It ends after the last active lane, so a lone thread goes round once.
    this.#goesOn = precompiled(rest.ne(0).node);
  }

  emit(before: readonly Effect[], body: readonly Effect[], after: readonly Effect[]): void {
    const code = this.#code;
    code.emitTogether(this.#start.concat(before));
    code.loop((again) => {
      code.emitTogether(this.#advance.concat(body));
      code.jumpIf(this.#goesOn, again);
    });
    code.emitTogether(after);
  }
}
