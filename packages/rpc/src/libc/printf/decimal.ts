/**
 * Rounds a double to decimal digits, exactly and with ties to even, in plain arithmetic.
 *
 * A double is m * 2^e. If e is negative that equals m * 5^-e / 10^-e, so its digits are always those of m times a power
 * of two or of five. Those powers are kept in decimal limbs, and only the limbs of the product that matter are computed.
 */

import { WORD_SLACK } from "../../byte-buffer.ts";
import { fourDecimalDigits } from "./digits.ts";
import { ZERO } from "./field.ts";

const LIMB_DIGITS = 7;
/** Three products of two limbs add up to less than 2^53, so a double holds them exactly. */
const LIMB = 1e7;
/** The columns that a shortened product leaves out can add this much to its second limb, at most. */
const MOST_CARRY = 3;
/** No double has a digit other than zero further than this after the point, or after its first digit. */
const MOST_DIGITS = 1100;
const FIVE = ZERO + 5;
const NINE = ZERO + 9;

/** The powers of one number, least significant limb first. Each is computed when it is first needed. */
class Powers {
  readonly #base: number;
  readonly #rows: number[][] = [[1]];

  constructor(base: number) {
    this.#base = base;
  }

  get(exponent: number): readonly number[] {
    while (this.#rows.length <= exponent) this.#addRow();
    return this.#rows[exponent] as number[];
  }

  #addRow(): void {
    const row: number[] = [];
    let carry = 0;
    for (const limb of this.#rows.at(-1) as number[]) {
      const product = limb * this.#base + carry;
      carry = (product / LIMB) | 0;
      row.push((product - carry * LIMB) | 0);
    }
    if (carry > 0) row.push(carry);
    this.#rows.push(row);
  }
}

const twos = new Powers(2);
const fives = new Powers(5);

/** The magnitude of a finite double, rounded. One object serves for one value after another. */
export class Decimal {
  /** `count` ASCII digits start at `first`, and all that would follow are zeros. Zero itself has none. */
  readonly digits = new DataView(new ArrayBuffer(MOST_DIGITS + WORD_SLACK));
  first = 0;
  count = 0;
  /** The power of ten of the first digit. */
  exponent = 0;
  /** Whether rounding raised the value to the next power of ten. */
  carried = false;

  /** The value is the product of these two, divided by ten to the power of `#scale`. */
  readonly #mantissa = new Int32Array(3);
  #power: readonly number[] = twos.get(0);
  #scale = 0;
  readonly #product = new Int32Array(Math.ceil(MOST_DIGITS / LIMB_DIGITS));

  /** Rounds the double with these halves to `count` significant digits. */
  roundToSignificant(low: number, high: number, count: number): void {
    const kept = Math.min(count, MOST_DIGITS);
    if (this.#load(low, high)) this.#round(this.#multiply(this.#fewestDigits() - kept), kept);
  }

  /** Rounds the double with these halves to `count` digits after the point. */
  roundToPlaces(low: number, high: number, count: number): void {
    if (!this.#load(low, high)) return;
    const places = Math.min(count, MOST_DIGITS);
    const top = this.#multiply(Math.min(this.#scale - places, this.#fewestDigits()));
    this.#round(top, this.exponent + 1 + places);
  }

  /** Takes a double apart. Returns false if it is zero, which needs no rounding. */
  #load(low: number, high: number): boolean {
    this.count = 0;
    this.exponent = 0;
    this.carried = false;
    const biased = (high >>> 20) & 0x7ff;
    const upper = (high & 0xfffff) | (biased === 0 ? 0 : 0x100000);
    if ((low | upper) === 0) return false;

    // An odd mantissa keeps the product short for the round numbers that programs often print.
    const lowest = low === 0 ? upper : low;
    const zeros = 31 - Math.clz32(lowest & ((0 - lowest) | 0));
    const mantissa = (low === 0 ? upper : upper * 2 ** 32 + (low >>> 0)) / ((1 << zeros) >>> 0);
    const exponent = Math.max(biased, 1) - 1075 + zeros + (low === 0 ? 32 : 0);

    const above = Math.floor(mantissa / LIMB);
    const top = Math.floor(above / LIMB);
    this.#mantissa[0] = mantissa - above * LIMB;
    this.#mantissa[1] = above - top * LIMB;
    this.#mantissa[2] = top;
    this.#power = exponent < 0 ? fives.get(-exponent) : twos.get(exponent);
    this.#scale = Math.max(0 - exponent, 0);
    return true;
  }

  /** The product has at least this many digits. */
  #fewestDigits(): number {
    const mantissaTop = this.#mantissa[2] !== 0 ? 2 : this.#mantissa[1] !== 0 ? 1 : 0;
    return LIMB_DIGITS * (this.#power.length - 1 + mantissaTop) + 1;
  }

  /**
   * Computes the product well enough to round away its last `dropped` digits, or more. It sets `exponent`, and returns
   * the index of the top limb.
   */
  #multiply(dropped: number): number {
    const product = this.#product;
    // The first limb is wrong without the columns below it, and the second guards the rest against their carry.
    const first = Math.max((((dropped - 1) / LIMB_DIGITS) | 0) - 2, 0);
    this.#multiplyFrom(first);
    const guard = product[first + 1] as number;
    if (first > 0 && (guard === 0 || guard >= LIMB - MOST_CARRY)) this.#multiplyFrom(0);

    let top = this.#power.length + 2;
    while (product[top] === 0) top--;
    let digits = LIMB_DIGITS * top + 1;
    for (let bound = 10; bound <= (product[top] as number); bound *= 10) digits++;
    this.exponent = digits - 1 - this.#scale;
    return top;
  }

  /** Long multiplication, from the column `first` up. */
  #multiplyFrom(first: number): void {
    const power = this.#power;
    const product = this.#product;
    const low = this.#mantissa[0] as number;
    const middle = this.#mantissa[1] as number;
    const high = this.#mantissa[2] as number;
    let previous = first >= 1 ? (power[first - 1] as number) : 0;
    let beforePrevious = first >= 2 ? (power[first - 2] as number) : 0;
    let carry = 0;
    for (let column = first; column < power.length + 2; column++) {
      const limb = column < power.length ? (power[column] as number) : 0;
      const sum = low * limb + middle * previous + high * beforePrevious + carry;
      carry = Math.floor(sum / LIMB);
      product[column] = sum - carry * LIMB;
      beforePrevious = previous;
      previous = limb;
    }
    product[power.length + 2] = carry;
  }

  /** Spells out the product from its limb `top` down, and rounds it to `kept` digits. */
  #round(top: number, kept: number): void {
    const { digits } = this;
    const product = this.#product;
    // The top limb is spelled with zeros in front.
    const first = LIMB_DIGITS * (top + 1) - (this.exponent + this.#scale + 1);
    const cut = first + kept;
    let spelled = 0;
    let limb = top;
    for (; limb >= 0 && spelled <= cut; limb--, spelled += LIMB_DIGITS) {
      const value = product[limb] as number;
      const upper = (value / 10000) | 0;
      digits.setInt32(spelled, fourDecimalDigits(upper) >> 8, true);
      digits.setInt32(spelled + 3, fourDecimalDigits(value - upper * 10000), true);
    }

    const roundsUp = kept >= 0 && cut < spelled && this.#roundsUp(cut, spelled, limb);
    const implied = roundsUp ? NINE : ZERO;
    let end = Math.max(Math.min(spelled, cut), first);
    while (end > first && digits.getUint8(end - 1) === implied) end--;
    if (end === first) this.exponent = roundsUp ? this.exponent + 1 : 0;
    this.carried = roundsUp && end === first;
    if (this.carried) digits.setUint8(end++, ZERO + 1);
    else if (roundsUp) digits.setUint8(end - 1, digits.getUint8(end - 1) + 1);
    this.first = first;
    this.count = end - first;
  }

  /** The digits before `spelled` are spelled out, and the rest are in the limbs from `limb` down. */
  #roundsUp(cut: number, spelled: number, limb: number): boolean {
    const { digits } = this;
    const next = digits.getUint8(cut);
    if (next !== FIVE) return next > FIVE;
    for (let at = cut + 1; at < spelled; at++) if (digits.getUint8(at) !== ZERO) return true;
    // In a shortened product this ends at the guard limb, which is never zero.
    for (let at = limb; at >= 0; at--) if (this.#product[at] !== 0) return true;
    return cut > 0 && (digits.getUint8(cut - 1) & 1) === 1;
  }
}
