/** A small seeded generator: a Weyl sequence, scrambled by multiplying and shifting. */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = (seed ^ Math.imul(seed / 2 ** 32, 0x85ebca6b)) | 0;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * limit);
  }
}
