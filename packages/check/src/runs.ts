/** What the probes that follow runs of instructions share. */

import type { Site, ThreadLocation, WaveView } from "@gpu/emulator";

/** The active lanes of a wave. */
export type Lanes = Pick<WaveView, "execLow" | "execHigh">;

/** Gives 32 for no bits. */
export const trailingZeros = (bits: number): number => (bits ? 31 - Math.clz32(bits & -bits) : 32);

/** Gives lane 0 if none is active. */
export function firstLane({ execLow, execHigh }: Lanes): number {
  return (execLow ? trailingZeros(execLow) : 32 + trailingZeros(execHigh)) % 64;
}

/** The number in its block of the thread in a lane. Code that saves registers runs with lanes that have none. */
export const threadIn = (wave: WaveView, lane: number): number =>
  wave.index * wave.size + (lane < wave.threads ? lane : 0);

/** Names a thread of a wave at another instruction than its present one, under the same calls. */
export function locateAt(wave: WaveView, lane: number, { pc }: Site): ThreadLocation {
  const { dispatch, position } = wave.block;
  const trace = wave.trace();
  return dispatch.locate(position, threadIn(wave, lane), { ...trace, stack: trace.stack.with(0, pc) });
}
