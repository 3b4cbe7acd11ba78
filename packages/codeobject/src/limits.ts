import { overLimit, type Place } from "./error.ts";

const MiB = 2 ** 20;

/** What a file may ask of the reader. Going past one is a `LIMIT_EXCEEDED` error. */
export const limits = Object.freeze({
  /** Bytes held in one piece, such as an image. */
  pieceBytes: 4096 * MiB - 1,
  /** Bytes in one PTX module. */
  ptxBytes: 500 * MiB,
  /** Bytes in one name. */
  nameBytes: 1 * MiB,
  /** Sections, symbols or relocations in one ELF table. */
  tableEntries: 2 ** 22,
  /** Kernels in one image. */
  kernels: 2 ** 17,
  /** Values in the metadata of one AMDGPU image, where a list or map counts as four. */
  metadataValues: 2 ** 23,
  /** Containers and their entries in one file. */
  parts: 2 ** 20,
  /** Containers within containers, and collections within collections in metadata. */
  depth: 16,
  /** Attributes of one entry of debug information. */
  attributes: 256,
  /** Inlined calls within one another. */
  inlineDepth: 1024,
  /** All that is compressed in a file may expand to `expansionBytes`, plus `expansionRatio` times the file. */
  expansionBytes: 256 * MiB,
  expansionRatio: 1000,
});

export function checkKernelCount(count: number, place: Place): void {
  if (count > limits.kernels) throw overLimit(place, `${limits.kernels} kernels`);
}

/** An allowance that many reads share, so that no file can multiply its work by repeating itself. */
export class Budget {
  readonly #description: string;
  #left: number;

  constructor(limit: number, unit: string) {
    this.#description = `${limit} ${unit}`;
    this.#left = limit;
  }

  spend(amount: number, place: Place): void {
    this.#left -= amount;
    if (this.#left < 0) throw overLimit(place, this.#description);
  }
}

export const expansionBudget = (inputBytes: number): Budget =>
  new Budget(limits.expansionBytes + limits.expansionRatio * inputBytes, "decompressed bytes");
