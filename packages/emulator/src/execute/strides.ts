import { rowOffset } from "../layout.ts";
import type { Strides } from "../translate/key.ts";
import { MAX_STRIDE } from "../translate/regular/progressions.ts";
import type { Wave } from "./wave.ts";

const VGPRS = 256;

/** The registers whose lanes rise by a fixed stride. The first wave to reach some code stands for those that follow. */
export function stridesOf(wave: Wave): Strides {
  const strides = new Map<number, number>();
  const { size } = wave;
  for (let register = 0; register < VGPRS; register++) {
    const row = rowOffset(register, size);
    const step = (lane: number) => (wave.get(row + 4 * lane) - wave.get(row + 4 * lane - 4)) >>> 0;
    const stride = step(1);
    let lane = 2;
    while (lane < size && step(lane) === stride) lane++;
    if (lane === size && stride <= MAX_STRIDE) strides.set(register, stride);
  }
  return strides;
}
