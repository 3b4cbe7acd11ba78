import type { Status } from "../layout.ts";
import type { Scalar } from "../values/index.ts";
import type { Variant } from "../variant.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import type { Registers } from "./registers.ts";
import type { Routines } from "./routines.ts";

/** What the translation of one instruction can see and do. */
export interface Context extends Variant {
  readonly code: FunctionBuilder;
  /** Where the wave is in the WebAssembly memory. */
  readonly wave: Scalar;
  readonly registers: Registers;
  readonly routines: Routines;
  /** The address of this instruction, and of the one after it. */
  readonly pc: number;
  readonly nextPc: number;
  /** Which operands `m0` is added to, between `s_set_gpr_idx_on` and `s_set_gpr_idx_off`. */
  indexedOperands: number;
  /** Flushes the registers and counts the instructions so far. Any jump or exit must come after it. */
  endRun(): void;
  jump(target: number): void;
  /** Returns to the scheduler, with the wave set to go on at `pc`. */
  exit(status: Status, pc: number | Scalar): void;
}

/** Stops the translation of an instruction. The message completes "<mnemonic> …". */
export class NotEmulated extends Error {}
