/** What a check is, and what it is given. */

import type { Inspector, Probe } from "@gpu/emulator";
import type { Budget } from "./budget.ts";
import type { Reporter } from "./collector.ts";
import type { MemoryView } from "./heap/memory-view.ts";
import type { CheckName } from "./report/names.ts";
import type { Stubs } from "./stubs.ts";

/** A check is a probe that reports findings. */
export interface Check extends Probe {
  /** A `malloc` has made this block. Its bytes are unwritten, and nothing that was done to them before counts. */
  heapAllocated?(address: number, size: number): void;
  heapFreed?(address: number, size: number): void;
  /** The findings are about to be taken, so a check that holds some back reports them now. */
  flush?(): void;
}

export interface CheckContext {
  /** Every check that was asked for. */
  readonly checks: ReadonlySet<CheckName>;
  readonly inspector: Inspector;
  readonly memory: MemoryView;
  /** All checks pay for their shadow memory from this. */
  readonly budget: Budget;
  readonly stubs: Stubs;
  readonly report: Reporter;
}

/** A check may be made of several probes. */
export type CheckFactory = (context: CheckContext) => Check | Check[];
