import type { UnfreedBlock } from "../../records.ts";
import type { Handlers } from "../link/calls.ts";
import { list } from "../link/values.ts";
import { type Block, type Blocks, hex, memoryKindOf } from "./blocks.ts";

/** Finds the blocks that the program has not freed, as against those that its client runtime keeps for itself. */
export class LeakCheck {
  readonly #blocks: Blocks;
  /** A client that keeps blocks says, as the process exits, which of the live ones are the program's. */
  #hasSorting = false;
  #programsOwn: Set<Block> | undefined;

  constructor(blocks: Blocks) {
    this.#blocks = blocks;
  }

  readonly handlers: Handlers = {
    prepare_leak_check: () => {
      this.#hasSorting = true;
    },
    sort_live_blocks: () => {
      this.#programsOwn = new Set(this.#allocations);
      return list(this.#allocations.map(({ address }) => address));
    },
    excuse_block: ({ args: [address] }) => {
      const block = this.#blocks.containing(address);
      if (block) this.#programsOwn?.delete(block);
    },
  };

  /** It is unknown if the process ended before its client could sort the blocks. */
  get unfreed(): UnfreedBlock[] | undefined {
    if (this.#hasSorting && !this.#programsOwn) return undefined;
    return this.#allocations
      .filter((block) => this.#programsOwn?.has(block) ?? true)
      .map(({ address, size, pool }) => ({ address: hex(address), size, memory: memoryKindOf(pool) }));
  }

  get #allocations(): Block[] {
    return this.#blocks.all.filter(({ kind }) => kind === "allocation");
  }
}
