// The JSON that `gpu inspect --json` prints. Throughout, `null` means unknown or not applicable, and never zero.
import type { Found } from "../containers/found.ts";
import type { Occupancy } from "../occupancy/occupancy.ts";

/** Rises only when a field is removed or changes its meaning. */
export const SCHEMA_VERSION = 1;

/** What `gpu inspect --json` writes. */
export interface Report {
  readonly schemaVersion: typeof SCHEMA_VERSION;
  readonly images: readonly ImageReport[];
}

/** One image in a report, with the containers that it was found in. */
export interface ImageReport {
  readonly path: readonly string[];
  readonly format: Found["format"];
  readonly target: string | null;
  readonly size: number;
  readonly codeObjectVersion: number | null;
  /** False for an object file, whose figures may still grow when it is linked. */
  readonly linked: boolean | null;
  /** Why `kernels` is null. */
  readonly unreadable: string | null;
  readonly kernels: readonly KernelReport[] | null;
}

/** The figures by which kernels are compared. */
export interface KernelFigures {
  readonly name: string;
  readonly waveSize: number | null;
  /** Vector registers for each thread, accumulation registers included. */
  readonly registers: number | null;
  readonly scalarRegisters: number | null;
  /** AMD: vector registers spilled. NVIDIA: instructions that spill or refill. */
  readonly spills: number | null;
  readonly scalarSpills: number | null;
  /** Static LDS or shared memory for each block. */
  readonly sharedBytes: number | null;
  /** For each thread. With `dynamicStack`, only the part that is known. */
  readonly stackBytes: number | null;
  /** The stack may grow further: through recursion, `alloca`, or calls that are indirect or not yet linked. */
  readonly dynamicStack: boolean | null;
  readonly localBytes: number | null;
  readonly occupancy: Occupancy | null;
}

export interface KernelReport extends KernelFigures {
  readonly demangledName: string;
  readonly accumulationRegisters: number | null;
  /** All the constant banks that are the kernel's own. */
  readonly constantBytes: number | null;
  readonly maxThreadsPerBlock: number | null;
  readonly argumentBytes: number | null;
  /** The explicit ones. */
  readonly arguments: readonly ArgumentReport[] | null;
}

/** One argument of a kernel in a report. */
export interface ArgumentReport {
  readonly offset: number;
  readonly size: number;
  readonly kind: string | null;
  readonly name: string | null;
}
