/**
 * What a GPU process tells its launcher. Records are JSON, so addresses are hexadecimal strings. Times are in
 * milliseconds on the system's monotonic clock, which `process.hrtime` reads too.
 */

import type { CheckResults } from "@gpu/check/report";
import type { Dim3, StackFrame } from "@gpu/emulator";

/** One line of a process's report. */
export type RuntimeRecord =
  | StartRecord
  | KernelRecord
  | CopyRecord
  | MemoryRecord
  | NoticeRecord
  | FailureRecord
  | ChecksRecord
  | EndRecord;

/** The first record: a process has called `hsa_init`. */
export interface StartRecord {
  readonly type: "start";
  readonly pid: number;
  /** The process's name, as `ps` shows it. */
  readonly command: string;
  /** The target ID with all its features. */
  readonly target: string;
  readonly time: number;
}

/** A kernel has ended. It is sent only with the setting `trace`. */
export interface KernelRecord {
  readonly type: "kernel";
  readonly name: string;
  readonly gpu: number;
  readonly queue: number;
  readonly blocks: Dim3;
  readonly threads: Dim3;
  readonly start: number;
  readonly end: number;
}

/** The runtime has made a copy. It is sent only with the setting `trace`. */
export interface CopyRecord {
  readonly type: "copy";
  readonly direction: "host-to-device" | "device-to-host" | "device-to-device" | "host-to-host";
  readonly bytes: number;
  readonly start: number;
  readonly end: number;
}

/** Bytes of each kind of memory. `pinned` is the program's own memory, which it has registered. */
export type MemoryUse = Readonly<Record<"device" | "host" | "pinned", number>>;

/** The memory in use has changed. It is sent only with the setting `trace`. */
export interface MemoryRecord {
  readonly type: "memory";
  readonly inUse: MemoryUse;
  readonly time: number;
}

/** The runtime has refused something, and the program goes on. The message is already on the process's stderr. */
export interface NoticeRecord {
  readonly type: "notice";
  readonly message: string;
}

/** A {@link FailureRecord}'s thread. */
export interface ReportedLocation {
  readonly kernel: string;
  readonly block: Dim3;
  readonly thread: Dim3;
  /** The innermost frame comes first. */
  readonly frames: readonly (Omit<StackFrame, "pc"> & { readonly pc: string })[];
}

/** A kernel cannot go on, or time has run out. The message is already on the process's stderr. */
export interface FailureRecord {
  readonly type: "failure";
  /** `packet` is a dispatch that no GPU could start, and `unsupported` an instruction that is not emulated. */
  readonly kind: "memory" | "trap" | "unsupported" | "packet" | "timeout";
  /** The exit status that stands for this kind. */
  readonly status: number;
  /** The cause, the place, and the backtrace. */
  readonly message: string;
  /** What a `memory` fault could not reach. */
  readonly address?: string | undefined;
  readonly locations: readonly ReportedLocation[];
}

/** What the checks found in a process, and what they measured. It comes just before the end. */
export interface ChecksRecord extends CheckResults {
  readonly type: "checks";
}

/** What one process asked of its GPUs. */
export interface RuntimeStatistics {
  /** There is a row for each kernel, in the order of their first launches. */
  readonly kernels: readonly {
    readonly name: string;
    readonly launches: number;
    readonly milliseconds: number;
  }[];
  readonly copies: { readonly count: number; readonly bytes: number };
  readonly peakMemory: MemoryUse;
}

/** A block that the program allocated and never freed. */
export interface UnfreedBlock {
  readonly address: string;
  readonly size: number;
  readonly memory: "device" | "host";
}

/** The last record: the process has ended, in whatever way. */
export interface EndRecord {
  readonly type: "end";
  readonly statistics: RuntimeStatistics;
  /** It is there only with the setting `leakCheck`. */
  readonly unfreed?: readonly UnfreedBlock[] | undefined;
}
