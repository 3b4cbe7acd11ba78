import type { DeviceInfo, Grid, KernelResources, Region } from "../device/device.ts";
import type { MemoryEvent } from "./memory-map.ts";
import type { Copy } from "./watched-device.ts";

/** Times are from `performance.now()`. */
interface Span {
  readonly start: number;
  readonly end: number;
}

export interface HostCall extends Span {
  readonly opcode: number;
  /** LLVM's name for the opcode, that of a declared call, or else the number. */
  readonly name: string;
  readonly port: number;
  readonly lanes: number;
  /** The bytes of the strings that the call carried, both ways. */
  readonly bytes: number;
}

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
  onKernel?(kernel: Span & { readonly name: string; readonly grid: Grid }): void;
  onHostCall?(call: HostCall): void;
  onCopy?(copy: Copy): void;
  onMemory?(event: MemoryEvent): void;
  /** Is called when the program has ended, however that was, and before its memory is freed. */
  onEnd?(summary: RunSummary): void;
}
