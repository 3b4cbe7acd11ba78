/** The addresses from `start` up to, but not including, `end`. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

/**
 * A linker keeps the description of code that it discards, and gives it the address 0 or 1. Left there, a long
 * function would seem to cover real code, so it is moved to where every range is empty.
 */
export const unlessDiscarded = (address: number): number => (address > 1 ? address : Infinity);

/** The index of the last of the sorted `keys` that is not above `key`, or -1. */
export function lastAtOrBelow(keys: readonly number[], key: number): number {
  let low = 0;
  let high = keys.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((keys[middle] as number) <= key) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Finds which of many items covers an address. Their ranges are taken not to overlap. */
export class AddressMap<Item> {
  readonly #ranges: readonly (Range & { readonly item: Item })[];
  readonly #starts: readonly number[];

  constructor(items: readonly Item[], rangesOf: (item: Item) => readonly Range[]) {
    this.#ranges = items
      .flatMap((item) => rangesOf(item).map(({ start, end }) => ({ start, end, item })))
      .filter(({ start, end }) => start < end)
      .sort((a, b) => a.start - b.start);
    this.#starts = this.#ranges.map(({ start }) => start);
  }

  get(address: number): Item | undefined {
    const range = this.#ranges[lastAtOrBelow(this.#starts, address)];
    return range && address < range.end ? range.item : undefined;
  }
}
