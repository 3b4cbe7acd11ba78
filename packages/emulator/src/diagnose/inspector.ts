/** What a probe may ask of its machine, besides what its events tell it. */

import type { ThreadLocation } from "./location.ts";
import { PlainReport, type Report } from "./report.ts";
import type { LoadedImage, Symbols } from "./symbols.ts";
import { describeThread } from "./text.ts";

export interface Inspector {
  /** The images that are loaded now. */
  readonly images: ReadonlySet<LoadedImage>;
  /** Makes a report of some threads, which can still find their source lines after the images have gone. */
  reportOf(locations: readonly ThreadLocation[]): Report;
}

export class MachineInspector implements Inspector {
  readonly #symbols: Symbols;

  constructor(symbols: Symbols) {
    this.#symbols = symbols;
  }

  get images(): ReadonlySet<LoadedImage> {
    return this.#symbols.images;
  }

  reportOf(locations: readonly ThreadLocation[]): Report {
    return new PlainReport(
      locations.map((location) => ({ location, describe: describeThread })),
      this.images,
    );
  }
}
