/** Where a program's instructions went, as data, as a table and as a file for speedscope. */

import { basename } from "node:path";

export interface ProfileFrame {
  /** The demangled name. An inlined function has a frame of its own. */
  readonly function: string;
  /** These two need debug information. In a caller's frame, the line is that of the call. */
  readonly file?: string;
  readonly line?: number;
}

/** An amount of work. */
export interface Work {
  /** An instruction counts once for each wave that runs it, whatever it is and however many lanes are active. */
  readonly instructions: number;
  /** Over all of those instructions, the lanes that were active, and the lanes that the waves had. */
  readonly activeLanes: number;
  readonly lanes: number;
}

/** The work under one call stack. */
export interface ProfileSample extends Work {
  /** Positions in the profile's `frames`, from the kernel inwards. */
  readonly stack: readonly number[];
}

/** It is plain data, so it can go through JSON or be posted to another thread. */
export interface Profile {
  readonly frames: readonly ProfileFrame[];
  readonly samples: readonly ProfileSample[];
}

const NO_WORK: Work = { instructions: 0, activeLanes: 0, lanes: 0 };

const add = (a: Work, b: Work): Work => ({
  instructions: a.instructions + b.instructions,
  activeLanes: a.activeLanes + b.activeLanes,
  lanes: a.lanes + b.lanes,
});

const keyOf = (frame: ProfileFrame) => JSON.stringify([frame.function, frame.file, frame.line]);

/** The distinct frames, in an order that does not depend on the given one, and where each given frame is among them. */
function numberFrames(frames: readonly ProfileFrame[]) {
  const distinct = new Map(frames.map((frame) => [keyOf(frame), frame]));
  const keys = [...distinct.keys()].sort();
  const numbers = new Map(keys.map((key, number) => [key, number]));
  return {
    frames: keys.map((key) => distinct.get(key) as ProfileFrame),
    numberOf: (frame: ProfileFrame) => numbers.get(keyOf(frame)) as number,
  };
}

function compareStacks({ stack: a }: ProfileSample, { stack: b }: ProfileSample): number {
  const at = a.findIndex((frame, depth) => frame !== b[depth]);
  return at < 0 ? a.length - b.length : (a[at] as number) - (b[at] ?? -1);
}

/** Adds up the profiles of several runs. The result is the same in whatever order they come. */
export function mergeProfiles(profiles: Iterable<Profile>): Profile {
  const parts = [...profiles];
  const { frames, numberOf } = numberFrames(parts.flatMap((part) => part.frames));
  const sums = new Map<string, ProfileSample>();
  for (const part of parts) {
    const numbers = part.frames.map(numberOf);
    for (const sample of part.samples) {
      const stack = sample.stack.map((frame) => numbers[frame] as number);
      const key = stack.join();
      sums.set(key, { stack, ...add(sums.get(key) ?? NO_WORK, sample) });
    }
  }
  return { frames, samples: [...sums.values()].sort(compareStacks) };
}

/** The work of each line itself, most first. Code that has no lines is listed by its function. */
export function hottestLines({ frames, samples }: Profile): (ProfileFrame & Work)[] {
  const sums = new Map<number, Work>();
  for (const sample of samples) {
    const innermost = sample.stack.at(-1) as number;
    sums.set(innermost, add(sums.get(innermost) ?? NO_WORK, sample));
  }
  return [...sums]
    .map(([frame, work]) => ({ ...(frames[frame] as ProfileFrame), ...work }))
    .sort((a, b) => b.instructions - a.instructions);
}

const placeOf = ({ file, line }: ProfileFrame) => (file && line ? `${basename(file)}:${line}` : undefined);
const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;

/** A table of the `limit` hottest lines, under a line that gives the totals. */
export function describeProfile(profile: Profile, limit = 10): string {
  const all = profile.samples.reduce(add, NO_WORK);
  if (all.instructions === 0) return "no instruction ran";
  const number = (count: number) => count.toLocaleString("en-US");
  const row = (count: string, share: string, active: string, where: string) =>
    `  ${count.padStart(15)}  ${share.padStart(6)}  ${active.padStart(12)}  ${where}`;
  const rows = hottestLines(profile)
    .slice(0, limit)
    .map((line) => {
      const where = [placeOf(line), line.function].filter(Boolean).join(" in ");
      const shares = [
        percent(line.instructions, all.instructions),
        percent(line.activeLanes, line.lanes),
      ] as const;
      return row(number(line.instructions), ...shares, where);
    });
  return [
    `${number(all.instructions)} instructions ran, with ${percent(all.activeLanes, all.lanes)} of their lanes active`,
    row("instructions", "share", "active lanes", "line"),
    ...rows,
  ].join("\n");
}

/** Writes speedscope's own format. Each function is one frame, and the lines of the innermost are frames above it. */
export function formatSpeedscope(profile: Profile, name = "GPU instructions"): string {
  const functionOf = ({ line, ...frame }: ProfileFrame) => frame;
  const lineOf = (frame: ProfileFrame) =>
    placeOf(frame) ? [{ ...frame, function: placeOf(frame) as string }] : [];
  const { frames, numberOf } = numberFrames(
    profile.frames.flatMap((frame) => [functionOf(frame), ...lineOf(frame)]),
  );
  const functions = profile.frames.map((frame) => numberOf(functionOf(frame)));
  const lines = profile.frames.map((frame) => lineOf(frame).map(numberOf));
  const weights = profile.samples.map(({ instructions }) => instructions);
  const samples = profile.samples.map(({ stack }) => [
    ...stack.map((frame) => functions[frame]),
    ...(lines[stack.at(-1) as number] ?? []),
  ]);
  const endValue = weights.reduce((sum, weight) => sum + weight, 0);
  const file = {
    $schema: "https://www.speedscope.app/file-format-schema.json",
    name,
    exporter: "@gpu/check",
    shared: { frames: frames.map(({ function: name, ...place }) => ({ name, ...place })) },
    profiles: [{ type: "sampled", name, unit: "none", startValue: 0, endValue, samples, weights }],
  };
  return `${JSON.stringify(file)}\n`;
}
