import type { DeviceInfo, Grid, KernelResources, Region } from "../device/device.ts";
import type { MemoryEvent } from "./memory-map.ts";
import type { Copy } from "./open-device.ts";

/** Times are from `performance.now()`. */
interface Span {
  readonly start: number;
  readonly end: number;
}

/** One finished call that a wave made to the host. */
export interface HostCall extends Span {
  readonly opcode: number;
  /** LLVM's name for the opcode, that of a declared call, or else the number. */
  readonly name: string;
  readonly port: number;
  readonly lanes: number;
  /** The bytes of the strings that the call carried, both ways. */
  readonly bytes: number;
}

/** What is known of a run once it has ended. */
export interface RunSummary {
  readonly device: DeviceInfo;
  /** How often a copy had to be retried from a writable buffer. */
  readonly copyFallbacks: number;
  /** What `malloc` gave and the program never freed. Where single blocks are hidden from the host, it says why. */
  readonly unfreed: readonly Region[] | { readonly hiddenBy: string };
}

/** Hears what a run does. What is not listened for costs nothing. */
export interface RunObserver {
  /** Hears of each kernel once, before it runs. A run tells of all its kernels before the first. */
  onKernelLoaded?(kernel: { readonly name: string; readonly resources: KernelResources }): void;
  /** A kernel has ended. */
  onKernel?(kernel: Span & { readonly name: string; readonly grid: Grid }): void;
  /** A host call has been served. */
  onHostCall?(call: HostCall): void;
  /** A copy to, from or on the device is complete. */
  onCopy?(copy: Copy): void;
  /** Memory has been allocated or freed. */
  onMemory?(event: MemoryEvent): void;
  /** Is called when the program has ended, however that was, and before its memory is freed. */
  onEnd?(summary: RunSummary): void;
}
