import { createDecoder } from "./decoder.ts";
import type { Decoder, Instruction } from "./instruction.ts";
import type { Target } from "./targets.ts";

export interface CodeSource {
  /** The signed dword at an address, if there is one. */
  fetch(address: number): number | undefined;
}

/** Past this many remembered instructions, we start afresh. */
const MAX_REMEMBERED = 100_000;

/** By the next dword: the instruction that it completes, or those that it continues. */
type Trie = Map<number, Instruction | Trie>;

/** Most of a program's instructions occur in it many times, so each is decoded once. */
export class RememberingDecoder {
  readonly #decode: Decoder;
  readonly #known: Trie = new Map();
  #count = 0;

  constructor({ generation, waveSize, correctsErrors }: Target) {
    this.#decode = createDecoder(generation, waveSize, correctsErrors);
  }

  /** Nothing if some of the instruction's bytes are not there. */
  decode(source: CodeSource, pc: number): Instruction | undefined {
    if (pc % 4 !== 0) return undefined;
    let node: Instruction | Trie | undefined = this.#known;
    for (let address = pc; node instanceof Map; address += 4) {
      const dword = source.fetch(address);
      if (dword === undefined) return undefined;
      node = node.get(dword);
    }
    return node ?? this.#learn(source, pc);
  }

  #learn(source: CodeSource, pc: number): Instruction | undefined {
    const dwords: (number | undefined)[] = [];
    const fetch = (index: number) => {
      while (dwords.length <= index) dwords.push(source.fetch(pc + 4 * dwords.length));
      return dwords[index] ?? 0;
    };
    const decoded = this.#decode(fetch);
    fetch(decoded.size / 4 - 1);
    // Bits that are no instruction take in all that was read to find that out, so their bytes alone decode the same.
    const instruction = decoded.kind === "illegal" ? { ...decoded, size: 4 * dwords.length } : decoded;
    if (dwords.includes(undefined)) return undefined;

    if (++this.#count % MAX_REMEMBERED === 0) this.#known.clear();
    const last = dwords.pop() as number;
    let node = this.#known;
    for (const dword of dwords as number[]) {
      const next = node.get(dword) ?? new Map();
      node.set(dword, next);
      node = next as Trie;
    }
    node.set(last, instruction);
    return instruction;
  }
}
