import type { Status } from "../layout.ts";
import type { Host } from "../semantics/vocabulary.ts";
import type { Scalar } from "../values/index.ts";
import type { Variant } from "../variant.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import type { Registers } from "./region/registers.ts";

/** Why a wave cannot go past an instruction. */
export interface Stop {
  readonly kind: "trap" | "unsupported";
  readonly message: string;
}

/** What the translation of one instruction can see and do. Places in the code are offsets from the region's start. */
export interface Context extends Variant {
  readonly isRepeatable: boolean;
  readonly host: Host;
  readonly code: FunctionBuilder;
  /** Where the wave is in the WebAssembly memory. */
  readonly wave: Scalar;
  readonly registers: Registers;
  /** The place of this instruction, and of the one after it. */
  readonly offset: number;
  readonly nextOffset: number;
  /** The device address of a place, which is known only when the code runs. */
  addressOf(offset: number): Scalar;
  /** Flushes the registers and counts the instructions so far. Any jump, exit or stop must come after it. */
  endRun(): void;
  jump(target: number): void;
  /** Returns to the scheduler, with the wave set to go on at a place or an address. */
  exit(status: Status, pc: number | Scalar): void;
  /** Leaves the wave stuck at this instruction. */
  stop(reason: Stop): void;
  /** The same for what is not emulated. `reason` completes "<mnemonic> …". */
  refuse(reason: string): void;
  /** In precise code, flushes the registers and tells the probe of this instruction. */
  observe(): void;
}
