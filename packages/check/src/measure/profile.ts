/** Turns the counts of instructions into those of call stacks. */

import { demangle } from "@gpu/codeobject/demangle";
import { mergeProfiles, type Profile, type ProfileFrame } from "../report/profile.ts";
import type { CodePlace, Tally } from "./counter.ts";
import type { Sources } from "./source.ts";

const UNKNOWN: ProfileFrame = { function: "(unknown)" };

export function profileOf(tallies: readonly Tally[], sources: Sources): Profile {
  const frames: ProfileFrame[] = [];
  const numbers = new Map<string, number>();
  const numberOf = (key: string, create: () => ProfileFrame) => {
    if (!numbers.has(key)) numbers.set(key, frames.push(create()) - 1);
    return numbers.get(key) as number;
  };
  /** The numbers of the frames at a place, outermost first. */
  const stackAt = ({ image, address }: CodePlace): number[] =>
    sources
      .get(image)
      ?.framesAt(address)
      .map(({ name, file, line }) =>
        numberOf(`${name}\n${file}\n${line}`, () => ({
          ...(name === undefined ? UNKNOWN : { function: demangle(name, { signature: false }) }),
          ...(file !== undefined && { file }),
          ...(line > 0 && { line }),
        })),
      )
      .reverse() ?? [numberOf("", () => UNKNOWN)];

  const samples = tallies.flatMap(({ instructions, calls, waveSize, waves, threads }) => {
    const callers = calls.toReversed().flatMap(stackAt);
    const counts = { instructions: waves, activeLanes: threads, lanes: waves * waveSize };
    return instructions.map((place) => ({ stack: [...callers, ...stackAt(place)], ...counts }));
  });
  return mergeProfiles([{ frames, samples }]);
}
