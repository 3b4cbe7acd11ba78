/**
 * The routine that carries out a matrix instruction. It takes A, B and C apart into planes of hidden rows, with a dword for
 * each element. Then each step of the summation goes over the sums four columns at a time, and the last leaves D.
 */

import {
  type AluInstruction,
  type ElementType,
  type MatrixModifiers,
  type MatrixShape,
  operationNamed,
  TRAITS,
} from "../../isa/index.ts";
import {
  bitsOf,
  ELEMENT_BITS,
  type IndexBit,
  type Layout,
  type Layouts,
  layoutsOf,
} from "../../isa/matrix-layouts.ts";
import type { Target } from "../../isa/targets.ts";
import { Hidden, rowBytes, Slot } from "../../layout.ts";
import { halfFromFloat } from "../../semantics/float/formats.ts";
import { type FixedModes, fixedSetting } from "../../semantics/setting.ts";
import { floatFrom } from "../../semantics/sums/elements.ts";
import { summationOf } from "../../semantics/sums/index.ts";
import type { Parts, Summation } from "../../semantics/sums/summation.ts";
import { Float, Int, Scalar } from "../../values/index.ts";
import type { FunctionBuilder } from "../../wasm/function.ts";
import { v128 } from "../../wasm/instructions.ts";
import type { Context } from "../context.ts";
import { Local, loadLanes, storeLanes } from "../emit.ts";
import { isVector, registerOf } from "../register-numbers.ts";
import { routines } from "../routines.ts";
import { readScalar, required } from "./operands.ts";
import { rowAddress } from "./whole-wave.ts";

interface MatrixForm extends Target, Omit<MatrixModifiers, "factors">, FixedModes {
  readonly name: string;
  readonly typeOfA: ElementType;
  readonly typeOfB: ElementType;
  readonly saturates: boolean;
  readonly hasConstantC: boolean;
}

/** The addresses of the operands' first rows, and of the hidden ones. A constant C is its own 64 bits instead. */
type MatrixOperands = Readonly<Record<"a" | "b" | "c" | "d" | "hidden", Scalar>>;

/** For each value of `blgp`, the group of 16 lanes whose B each group takes. */
const LANE_GROUPS = [
  [0, 1, 2, 3],
  [0, 1, 0, 1],
  [2, 3, 2, 3],
  [1, 2, 3, 0],
  [0, 0, 0, 0],
  [1, 1, 1, 1],
  [2, 2, 2, 2],
  [3, 3, 3, 3],
];

/** Moves each bit of `value`, which `from` names, to the places that `to` has for that name. */
function rearranged(
  value: Scalar,
  from: readonly (IndexBit | undefined)[],
  to: readonly (IndexBit | undefined)[],
): Scalar {
  const masks = new Map<number, number>();
  to.forEach((name, place) => {
    const source = name ? from.indexOf(name) : -1;
    if (source >= 0) masks.set(place - source, (masks.get(place - source) ?? 0) | (1 << source));
  });
  return [...masks]
    .map(([up, mask]) => (up >= 0 ? value.and(mask).shl(up) : value.and(mask).shr(-up)))
    .reduce((all, bits) => all.or(bits), Scalar.of(0));
}

/** One operand, taken apart. It has a plane for each part of an element, and a row in that for each element of a lane. */
class Planes {
  /** The bit of a coordinate that each bit of an offset in a plane stands for. */
  readonly offsetBits: readonly (IndexBit | undefined)[];
  readonly bytes: number;
  readonly start: number;
  /** It is known once the first element has been taken apart. */
  count = 0;

  constructor({ lane, element }: Layout, { waveSize }: Target, after?: Planes) {
    const laneBits = Array.from({ length: Math.log2(waveSize) }, (_, bit) => lane[bit]);
    this.offsetBits = [undefined, undefined, ...laneBits, ...element];
    this.bytes = 2 ** this.offsetBits.length;
    this.start = after ? after.start + after.count * after.bytes : 0;
  }

  /** Where each part is of an element that is `offset` into the first plane. */
  partsAt(offset: number): number[] {
    return Array.from({ length: this.count }, (_, part) => this.start + part * this.bytes + offset);
  }

  /** What product number `k` adds to an offset. */
  offsetOfProduct(k: number): number {
    return bitsOf("k", 2 ** 8).reduce(
      (sum, name, bit) => ((k >> bit) & 1 ? sum + 2 ** this.offsetBits.indexOf(name) : sum),
      0,
    );
  }
}

class MatrixRoutine {
  readonly #code: FunctionBuilder;
  readonly #form: MatrixForm;
  readonly #operands: MatrixOperands;
  readonly #shape: MatrixShape;
  readonly #layouts: Layouts;
  readonly #summation: Summation;
  readonly #row: number;

  constructor(code: FunctionBuilder, form: MatrixForm, operands: MatrixOperands) {
    this.#code = code;
    this.#form = form;
    this.#operands = operands;
    this.#shape = operationNamed(form.name).matrix as MatrixShape;
    this.#layouts = layoutsOf(this.#shape, form);
    this.#row = rowBytes(form.waveSize);
    const { result, k: length } = this.#shape;
    const setting = fixedSetting(TRAITS[form.generation], form);
    this.#summation = summationOf(
      { ...setting, factors: [form.typeOfA, form.typeOfB], result, length, saturates: form.saturates },
      2 ** this.#layouts.a.element.length,
    );
  }

  emit(): void {
    const { a, b, sums } = this.#layouts;
    const first = this.#takeApart(a, undefined, (at, element) =>
      this.#factor(0, this.#broadcast(at), element),
    );
    const second = this.#takeApart(b, first, (at, element) => this.#factor(1, this.#regrouped(at), element));
    const totals = this.#takeApart(sums, second, (at, element) => this.#addend(at, element));
    this.#multiply(first, second, totals);
    this.#putTogether(totals);
  }

  #repeat(step: number, end: number, body: (counter: Scalar) => void): void {
    const code = this.#code;
    const counter = Local.holding(code, Scalar.of(0));
    code.loop((again) => {
      body(counter);
      code.emit(counter.set(counter.add(step)));
      code.jumpIf(counter.ne(end).node, again);
    });
  }

  /** `read` gives the parts of an element of the four lanes that are `at` bytes into a row. */
  #takeApart(
    layout: Layout,
    after: Planes | undefined,
    read: (at: Scalar, element: number) => Parts,
  ): Planes {
    const planes = new Planes(layout, this.#form, after);
    this.#repeat(16, this.#row, (at) => {
      for (let element = 0; element < 2 ** layout.element.length; element++) {
        const parts = read(at, element);
        planes.count = parts.length;
        this.#store(this.#operands.hidden.add(at), planes.partsAt(element * this.#row), parts);
      }
    });
    return planes;
  }

  #store(pointer: Scalar, offsets: readonly number[], parts: Parts): void {
    this.#code.emitTogether(parts.map((part, index) => storeLanes(pointer, offsets[index] as number, part)));
  }

  /** An element, moved down to bit 0 with whatever is above it. */
  #element(rows: Scalar, { stride }: Layout, element: number, shift = 0): Int[] {
    const dword = (index: number) => loadLanes(rows, (((element * stride) >> 5) + index) * this.#row);
    return stride === 64 ? [dword(0), dword(1)] : [dword(0).shr(((element * stride) & 31) + shift)];
  }

  #broadcast(at: Scalar): Scalar {
    const { m, blocks } = this.#shape;
    const inGroup = Math.min(2 ** this.#form.cbsz, blocks) - 1;
    return at.and(~(4 * m * inGroup)).or(4 * m * (this.#form.abid & inGroup));
  }

  #regrouped(at: Scalar): Scalar {
    const groups = (LANE_GROUPS[this.#form.blgp] as number[]).reduce(
      (all, from, to) => all | (from << (2 * to)),
      0,
    );
    return Scalar.of(groups).shr(at.shr(6).shl(1)).and(3).shl(6).or(at.and(63));
  }

  #factor(side: 0 | 1, at: Scalar, element: number): Parts {
    const name = side === 0 ? "a" : "b";
    const layout = this.#layouts[name];
    const isNegated = ((element % 2 ? this.#form.negHi : this.#form.neg) >> side) & 1;
    const bits = this.#element(this.#operands[name].add(at), layout, element);
    return this.#summation.factor(isNegated ? withSignBit(bits, layout.stride, "xor") : bits, side);
  }

  #addend(at: Scalar, element: number): Parts {
    const { neg, negHi, isHighHalf, hasConstantC, generation } = this.#form;
    const { c } = this.#operands;
    const { result } = this.#shape;
    const width = ELEMENT_BITS[result];
    let bits = hasConstantC
      ? [c.low, c.high].slice(0, Math.ceil(width / 32)).map((dword) => Int.splat(dword))
      : this.#element(c.add(at), this.#layouts.sums, element, isHighHalf ? 16 : 0);
    if (negHi & 4) bits = withSignBit(bits, width, "andNot");
    if (neg & 4) bits = withSignBit(bits, width, "xor");
    return width === 16 ? [floatFrom(result, bits[0] as Int, TRAITS[generation]).bits] : bits;
  }

  /** The steps are the outer loop, so that the CPU can work on several sums at once. */
  #multiply(a: Planes, b: Planes, sums: Planes): void {
    const code = this.#code;
    const { hidden } = this.#operands;
    const { productsPerStep, step } = this.#summation;
    const productBits = bitsOf("k", this.#shape.k);
    this.#repeat(productsPerStep, this.#shape.k, (first) => {
      const start = (planes: Planes) =>
        Local.holding(code, hidden.add(rearranged(first, productBits, planes.offsetBits)));
      const [startOfA, startOfB] = [start(a), start(b)];
      this.#repeat(16, sums.bytes, (at) => {
        // The four sums share a row of A, and have columns of B that lie side by side.
        const row = startOfA.add(rearranged(at, sums.offsetBits, a.offsetBits));
        const columns = startOfB.add(rearranged(at, sums.offsetBits, b.offsetBits));
        const products = Array.from({ length: productsPerStep }, (_, k): [Parts, Parts] => [
          a.partsAt(a.offsetOfProduct(k)).map((offset) => new Int(v128.load32_splat(offset, row.node))),
          b.partsAt(b.offsetOfProduct(k)).map((offset) => loadLanes(columns, offset)),
        ]);
        const [pointer, offsets] = [hidden.add(at), sums.partsAt(0)];
        this.#store(
          pointer,
          offsets,
          step(
            products,
            offsets.map((offset) => loadLanes(pointer, offset)),
          ),
        );
      });
    });
  }

  #putTogether(sums: Planes): void {
    const { element, stride } = this.#layouts.sums;
    const { result } = this.#shape;
    this.#repeat(16, this.#row, (at) => {
      const d = this.#operands.d.add(at);
      for (let index = 0; index < 2 ** element.length; index++) {
        const parts = sums
          .partsAt(index * this.#row)
          .map((offset) => loadLanes(this.#operands.hidden.add(at), offset));
        const first = ((index * stride) >> 5) * this.#row;
        if (ELEMENT_BITS[result] === 16) {
          const shift = this.#form.isHighHalf ? 16 : (index * stride) & 31;
          const single = parts[0] as Int;
          const half = result === "f16" ? halfFromFloat(Float.fromBits(single)) : single.shr(16);
          this.#store(d, [first], [Int.of(0xffff << shift).pickBits(half.shl(shift), loadLanes(d, first))]);
        } else this.#store(d, [first, first + this.#row], parts);
      }
    });
  }
}

/** Flips or clears the sign of a float that is `width` bits wide. */
const withSignBit = (dwords: readonly Int[], width: number, change: "xor" | "andNot"): Int[] =>
  dwords.with(-1, (dwords.at(-1) as Int)[change](2 ** ((width - 1) % 32)));

const matrixRoutine = routines("matrix", (code, form: MatrixForm, operands: MatrixOperands) =>
  new MatrixRoutine(code, form, operands).emit(),
);

/** A matrix instruction takes about as long as one ordinary instruction for so many products. */
const PRODUCTS_PER_INSTRUCTION = 16;

export function translateMatrix(
  context: Context,
  instruction: AluInstruction,
  modifiers: MatrixModifiers,
): void {
  const { generation, waveSize, mode, host, registers } = context;
  const {
    factors: [typeOfA, typeOfB],
    ...rest
  } = modifiers;
  const { name, matrix } = instruction.operation;
  const { m, n, k, blocks, result } = matrix as MatrixShape;
  const [a, b, c] = instruction.src;
  const form: MatrixForm = {
    name,
    generation,
    waveSize,
    typeOfA,
    typeOfB,
    ...rest,
    saturates: instruction.clamp === true,
    hasConstantC: !isVector(required(c)),
    flushInputs: typeOfA === "f32" && mode.single.flushInputs,
    flushResults: typeOfA === "f32" && mode.single.flushResults,
    saturateHalves: result === "f16" && mode.saturateHalves,
    fusesMultiplyAdd: result !== "i32" && host.fusesMultiplyAdd(),
  };
  const rows = (operand: typeof a) => rowAddress(context, registerOf(required(operand)));
  // Where fuel is also the clock, each instruction counts as one.
  if (!context.isRepeatable) {
    const cost = (m * n * k * blocks) / PRODUCTS_PER_INSTRUCTION;
    registers.setScalar(Slot.fuel, registers.scalar(Slot.fuel).sub(cost));
  }
  registers.flush();
  context.code.emit(
    matrixRoutine(form, {
      a: rows(a),
      b: rows(b),
      c: form.hasConstantC ? readScalar(context, required(c)).resize(64) : rows(c),
      d: rows(instruction.dst[0]),
      hidden: rowAddress(context, Hidden.matrix),
    }),
  );
}
