/** Turns the counts of instructions into those of lines and functions. */

import type { SourceFrame } from "@gpu/codeobject/dwarf";
import { type Coverage, type FileCoverage, mergeCoverage } from "../report/coverage.ts";
import type { Tally } from "./counter.ts";
import type { ImageSource, Sources } from "./source.ts";

/** A function's own code, or one of the copies of it that were inlined. */
interface Copy {
  readonly name: string | undefined;
  readonly file: string;
  /** How many threads ran the first of its instructions that any ran. */
  calls: number;
  /** For each line, how many threads ran the instruction of it that ran most. */
  readonly lines: Map<number, number>;
}

const keyOf = ({ name, file }: SourceFrame, callers: readonly SourceFrame[]) =>
  JSON.stringify([name, file, ...callers.map((caller) => [caller.name, caller.line, caller.column])]);

function copiesIn(source: ImageSource, threadsAt: ReadonlyMap<number, number>): Iterable<Copy> {
  const copies = new Map<string, Copy>();
  const addresses = [...new Set([...source.lineStarts(), ...threadsAt.keys()])].sort((a, b) => a - b);
  for (const address of addresses) {
    const frames = source.framesAt(address);
    const threads = threadsAt.get(address) ?? 0;
    let count = threads;
    frames.forEach((frame, depth) => {
      const { name, file, line } = frame;
      if (file === undefined || line === 0) return;
      const key = keyOf(frame, frames.slice(depth + 1));
      const copy = copies.get(key) ?? { name, file, calls: 0, lines: new Map() };
      copies.set(key, copy);
      copy.calls ||= threads;
      copy.lines.set(line, Math.max(copy.lines.get(line) ?? 0, count));
      // The line of an inlined call runs as often as the call is made, however often the callee loops.
      count = copy.calls;
    });
  }
  return copies.values();
}

function coverageOfCopy({ name, file, calls, lines }: Copy): FileCoverage {
  return {
    path: file,
    lines: [...lines].map(([line, count]) => ({ line, count })),
    functions: name === undefined ? [] : [{ name, line: Math.min(...lines.keys()), count: calls }],
  };
}

export function coverageOf(tallies: readonly Tally[], sources: Sources): Coverage {
  const files = [...sources].flatMap(([image, source]) => {
    const threadsAt = new Map<number, number>();
    for (const { instructions, threads } of tallies) {
      if (instructions[0]?.image !== image) continue;
      for (const { address } of instructions) threadsAt.set(address, (threadsAt.get(address) ?? 0) + threads);
    }
    return Array.from(copiesIn(source, threadsAt), coverageOfCopy);
  });
  return mergeCoverage([{ files }]);
}
