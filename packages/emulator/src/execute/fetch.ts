import { createDecoder, type Decoder, type Instruction } from "../isa/index.ts";
import { memo } from "../memo.ts";
import type { Memory } from "../memory/memory.ts";
import { ISA_BITS, unpackVariant } from "../variant.ts";

/** Past this many remembered instructions, we start afresh. */
const MAX_REMEMBERED = 100_000;

/** By the next dword: the instruction that it completes, or those that it continues. */
type Trie = Map<number, Instruction | Trie>;

/** Most of a program's instructions occur in it many times, so each is decoded once. */
class RememberingDecoder {
  readonly #decode: Decoder;
  readonly #known: Trie = new Map();
  #count = 0;

  constructor(isa: number) {
    const { generation, waveSize } = unpackVariant(isa);
    this.#decode = createDecoder(generation, waveSize);
  }

  decode(memory: Memory, pc: number): Instruction | undefined {
    let node: Instruction | Trie | undefined = this.#known;
    for (let address = pc; node instanceof Map; address += 4) {
      const dword = memory.fetch(address);
      if (dword === undefined) return undefined;
      node = node.get(dword);
    }
    return node ?? this.#learn(memory, pc);
  }

  #learn(memory: Memory, pc: number): Instruction | undefined {
    const dwords: (number | undefined)[] = [];
    const fetch = (index: number) => {
      while (dwords.length <= index) dwords.push(memory.fetch(pc + 4 * dwords.length));
      return dwords[index] ?? 0;
    };
    const instruction = this.#decode(fetch);
    fetch(instruction.size / 4 - 1);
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

const decoderFor = memo((isa: number) => new RememberingDecoder(isa));

/** Nothing if some of the instruction's bytes are not there. */
export function decodeAt(memory: Memory, pc: number, variant: number): Instruction | undefined {
  return pc % 4 === 0 ? decoderFor(variant & ISA_BITS).decode(memory, pc) : undefined;
}
