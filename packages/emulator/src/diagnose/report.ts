import { memo } from "../memo.ts";
import type { StackFrame, ThreadLocation } from "./location.ts";
import { dwarfSymbolizer, framesWithSource, type Symbolizer } from "./source.ts";
import type { LoadedImage } from "./symbols.ts";

/** Where some threads are, as data and as lines of text. It stays valid after its dispatch and its images have gone. */
export interface Report {
  readonly locations: readonly ThreadLocation[];
  readonly lines: readonly string[];
  /** The same report with source lines and inlined functions. By default they come from the images' DWARF. */
  withSource(symbolizer?: Symbolizer): Promise<Omit<Report, "withSource">>;
}

/** A line that stands as it is, or a thread and how to describe it. */
export type ReportPart =
  string | { readonly location: ThreadLocation; readonly describe: (location: ThreadLocation) => string[] };

const contentOf = (parts: readonly ReportPart[]) => ({
  locations: parts.flatMap((part) => (typeof part === "string" ? [] : part.location)),
  lines: parts.flatMap((part) => (typeof part === "string" ? part : part.describe(part.location))),
});

/** It is a class so that a copy of a fault, as `postMessage` makes, takes the data and leaves the method. */
export class PlainReport implements Report {
  readonly locations: readonly ThreadLocation[];
  readonly lines: readonly string[];
  readonly #parts: readonly ReportPart[];
  readonly #images: readonly LoadedImage[];

  constructor(parts: readonly ReportPart[], images: Iterable<LoadedImage>) {
    ({ locations: this.locations, lines: this.lines } = contentOf(parts));
    this.#parts = parts;
    this.#images = [...images];
  }

  async withSource(symbolizer = dwarfSymbolizer): Promise<Omit<Report, "withSource">> {
    // A recursion has the same frame many times.
    const expand = memo((frame: StackFrame) => framesWithSource(frame, this.#images, symbolizer));
    const parts = this.#parts.map(async (part) => {
      if (typeof part === "string") return part;
      const frames = (await Promise.all(part.location.frames.map(expand))).flat();
      return { ...part, location: { ...part.location, frames } };
    });
    return contentOf(await Promise.all(parts));
  }
}
