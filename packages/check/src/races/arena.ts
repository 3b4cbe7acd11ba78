import { allocateWords, type Budget, outOfShadowMemory } from "../budget.ts";

const FIRST_WORDS = 2 ** 12;
/** An index must stay a small integer in V8. */
const MOST_WORDS = 2 ** 31 - 1;
/** What is kept for the next launch, which saves the system from providing it again. */
const MOST_SPARE_WORDS = 2 ** 26;

/** One array of dwords that is handed out in pieces and taken back whole. It gives the garbage collector nothing to do. */
export class Arena {
  /** This is replaced when it grows. */
  words = allocateWords(FIRST_WORDS);
  /** No piece starts at 0. */
  used = 1;
  readonly #budget: Budget;
  /** The system provides only the words that have been used at some time. */
  #paid = 1;

  constructor(budget: Budget) {
    this.#budget = budget;
  }

  /** Gives the index of a piece, in which only the first `zeros` words have been cleared. */
  take(count: number, zeros: number): number {
    const start = this.used;
    if (start + count > this.#paid) this.#extendTo(start + count);
    this.used += count;
    const { words } = this;
    for (let at = start; at < start + zeros; at++) words[at] = 0;
    return start;
  }

  clear(): void {
    this.used = 1;
    if (this.#paid <= MOST_SPARE_WORDS) return;
    this.#budget.refund(4 * (this.#paid - 1));
    this.#paid = 1;
    this.words = allocateWords(FIRST_WORDS);
  }

  #extendTo(end: number): void {
    if (end > MOST_WORDS) throw outOfShadowMemory("the race check can keep 8 GiB for one launch");
    this.#budget.spend(4 * (end - this.#paid));
    this.#paid = end;
    if (end <= this.words.length) return;
    // The old array and its copy must fit the budget together, so the last step is the longest.
    const most = Math.min(Math.ceil(this.#budget.limit / 4) + 1, MOST_WORDS);
    const old = this.words;
    this.words = allocateWords(4 * end > most ? most : 2 * end);
    this.words.set(old.subarray(0, this.used));
  }
}
