/** Reads Oclgrind's `.sim` files, which describe one launch of a kernel. */

import type { Dim3 } from "@gpu/loader";

export interface SimulatedArgument {
  /** A null pointer has no size. */
  readonly size: number | undefined;
  /** The first elements, unless the memory is to stay unwritten. */
  readonly values: readonly number[] | undefined;
  /** What the other elements hold. */
  readonly fill: number;
}

export interface Simulation {
  readonly source: string;
  readonly kernel: string;
  /** Both sizes count threads. */
  readonly grid: Dim3;
  readonly block: Dim3;
  readonly args: readonly SimulatedArgument[];
}

const wordsOf = (text: string) => text.split(/\s+/).filter(Boolean);

function range(text: string): number[] {
  const [first = 0, step = 1, last = 0] = text.split(":").map(Number);
  return Array.from({ length: (last - first) / step + 1 }, (_, index) => first + index * step);
}

function parseArgument(header: string, data: string): SimulatedArgument {
  const options = new Map(wordsOf(header).map((word) => word.split("=") as [string, string]));
  const values = options.has("range") ? range(options.get("range") ?? "") : wordsOf(data).map(Number);
  return {
    size: options.has("null") ? undefined : Number(options.get("size")),
    values: options.has("noinit") ? undefined : values,
    fill: Number(options.get("fill") ?? 0),
  };
}

export function parseSimulation(text: string): Simulation {
  const bare = text.replace(/#.*/g, "");
  const [source = "", kernel = "", ...numbers] = wordsOf(bare);
  const triple = (at: number): Dim3 => [
    Number(numbers[at]),
    Number(numbers[at + 1]),
    Number(numbers[at + 2]),
  ];
  const args = Array.from(bare.matchAll(/<([^>]*)>([^<]*)/g), ([, header = "", data = ""]) =>
    parseArgument(header, data),
  );
  return { source, kernel, grid: triple(0), block: triple(3), args };
}
