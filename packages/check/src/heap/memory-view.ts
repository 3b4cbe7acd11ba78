import type { Inspector, NearBlock, Probe } from "@gpu/emulator";
import type { Budget } from "../budget.ts";
import type { Reporter } from "../collector.ts";
import { imageAt } from "../places.ts";
import type { MemoryObject } from "../report/finding.ts";
import { type Block, HeapBlocks, objectOf } from "./blocks.ts";
import { chunkOf, Slabs } from "./slabs.ts";
import { objectOfVariable, Variables } from "./variables.ts";

/** Says what a program's global addresses hold. */
export class MemoryView implements Probe {
  readonly blocks: HeapBlocks;
  readonly slabs: Slabs;
  readonly #inspector: Inspector;

  constructor(inspector: Inspector, budget: Budget, reportBadFree: Reporter) {
    this.blocks = new HeapBlocks(budget);
    this.#inspector = inspector;
    this.slabs = new Slabs(inspector, this.blocks, reportBadFree);
  }

  allocated(address: bigint): void {
    this.blocks.forget(Number(address));
  }

  /** A heap that is disposed of frees its blocks without the program. */
  freed(address: bigint): void {
    this.blocks.remove(Number(address), undefined);
  }

  /** Adds to an allocation of the emulator's what is known of it. */
  blockOf(allocation: NearBlock): Block {
    return this.blocks.at(allocation.address) ?? { kind: "buffer", ...allocation };
  }

  /** The variable or block that holds an address. It is slow, and meant for describing a finding. */
  objectAt(address: number): MemoryObject | undefined {
    const image = imageAt(this.#inspector, address);
    const variable = image && Variables.of(image).at(address);
    if (variable) return address < variable.end ? objectOfVariable(variable) : undefined;

    const slab = this.slabs.at(address);
    const { before } = this.#inspector.blocksNear(address);
    const block = slab ? this.blocks.at(chunkOf(slab, address)) : before && this.blockOf(before);
    return block && address >= block.address && address < block.address + block.size
      ? objectOf(block)
      : undefined;
  }
}
