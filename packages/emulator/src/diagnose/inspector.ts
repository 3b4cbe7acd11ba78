/** What a probe may ask of its machine, besides what its events tell it. */

import type { Hardware } from "../dispatch.ts";
import { requireGeneration } from "../isa/index.ts";
import { stubFunction } from "../load/stub.ts";
import type { NearBlocks } from "../memory/address-space.ts";
import type { WaveView } from "../watch.ts";
import type { ThreadLocation } from "./location.ts";
import { PlainReport, type Report } from "./report.ts";
import type { LoadedImage } from "./symbols.ts";
import { describeThread } from "./text.ts";

/** It answers once its machine has been made, and so not during `createProbes`. */
export interface Inspector {
  /** The images that are loaded now. */
  readonly images: ReadonlySet<LoadedImage>;
  /** Makes a report of some threads, which can still find their source lines after the images have gone. */
  reportOf(locations: readonly ThreadLocation[]): Report;
  /** Finds the host's allocations on either side of an address, whether live or lately freed. */
  blocksNear(address: number): NearBlocks;
  /** The same as the machine's `memory.view`. */
  view(address: number, size: number): Uint8Array;
  /** Finds the wave that is held after its store to a mailbox. */
  callerAt(mailbox: number): WaveView | undefined;
  /**
   * Makes the function at `entry` return at once, and gives the address of that return. A listener there finds the
   * arguments in their registers, and may set the result. Call it before the function has run.
   */
  stubFunction(image: LoadedImage, entry: number): number;
}

export class MachineInspector implements Inspector {
  readonly #hardware: () => Hardware;

  constructor(hardware: () => Hardware) {
    this.#hardware = hardware;
  }

  get images(): ReadonlySet<LoadedImage> {
    return this.#hardware().symbols.images;
  }

  reportOf(locations: readonly ThreadLocation[]): Report {
    return new PlainReport(
      locations.map((location) => ({ location, describe: describeThread })),
      this.images,
    );
  }

  blocksNear(address: number): NearBlocks {
    return this.#hardware().space.blocksNear(address);
  }

  view(address: number, size: number): Uint8Array {
    return this.#hardware().space.view(BigInt(address), size);
  }

  callerAt(mailbox: number): WaveView | undefined {
    return this.#hardware().core.watching?.callerAt(mailbox);
  }

  stubFunction({ image }: LoadedImage, entry: number): number {
    const { space } = this.#hardware();
    const pc = stubFunction(space.memory, requireGeneration(image.targetId.processor), entry);
    space.invalidateCode();
    return pc;
  }
}
