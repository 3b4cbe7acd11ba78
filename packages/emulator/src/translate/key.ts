import type { Host } from "../semantics/vocabulary.ts";
import { hasFusedMultiplyAdd } from "../wasm/features.ts";

/** The difference between neighbouring lanes that each vector register is expected to have. */
export type Strides = ReadonlyMap<number, number>;

/** All that a translation depends on besides its code. */
export interface TranslationKey {
  /** The generation, the wave size, the mode and so on, as `variant.ts` packs them. */
  readonly variant: number;
  /** The offsets in the code at which a wave can enter, in ascending order from 0. */
  readonly entries: readonly number[];
  /** Fuel is also the clock, and a wave may be preempted before each access to memory that other waves can see. */
  readonly isRepeatable: boolean;
  readonly host: Host;
  /** With a guess at the strides of the registers at offset 0, the code has regular runs. No result depends on it. */
  readonly strides?: Strides | undefined;
}

export const THIS_HOST: Host = {
  fusesMultiplyAdd: hasFusedMultiplyAdd,
  isStronglyOrdered: process.arch === "x64",
};
