import { CudaError, type CuFunction } from "@gpu/cuda-ffi";
import type { Fault, Grid, Launch, LaunchStatus } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import type { Context } from "./context.ts";

/** How long an abandoned kernel gets to end by itself. CUDA has no way to stop one. */
const GRACE_MS = 100;

const WATCHDOG_ADVICE =
  "A GPU that drives a display allows a kernel only a few seconds, even one that waits for input. " +
  "Use a GPU with no display, or turn the limit off";

const FAULTS: Readonly<Record<string, Fault["kind"]>> = {
  CUDA_ERROR_ILLEGAL_ADDRESS: "memory",
  CUDA_ERROR_MISALIGNED_ADDRESS: "memory",
  CUDA_ERROR_INVALID_ADDRESS_SPACE: "memory",
  CUDA_ERROR_INVALID_PC: "memory",
  CUDA_ERROR_HARDWARE_STACK_ERROR: "memory",
  CUDA_ERROR_ILLEGAL_INSTRUCTION: "trap",
  CUDA_ERROR_ASSERT: "trap",
  // This is how PTX's `trap` is reported.
  CUDA_ERROR_LAUNCH_FAILED: "trap",
};

export class CudaLaunch implements Launch {
  readonly #context: Context;
  readonly #name: string;
  #status: LaunchStatus = "running";

  constructor(context: Context, name: string, kernel: CuFunction, grid: Grid, args: Uint8Array) {
    this.#context = context;
    this.#name = name;
    context.call((driver, { kernels }) => driver.launchKernel(kernel, grid, args, kernels));
    context.kernelStarted();
  }

  poll(): LaunchStatus {
    if (this.#status !== "running") return this.#status;
    this.#status = this.#context.callForKernel((driver, { kernels }) => {
      try {
        return driver.streamQuery(kernels) ? "finished" : "running";
      } catch (error) {
        return this.#toFault(error);
      }
    });
    if (this.#status === "finished") this.#context.kernelFinished();
    return this.#status;
  }

  whereabouts(): string[] {
    return [];
  }

  abandon(): boolean {
    const deadline = performance.now() + GRACE_MS;
    while (this.poll() === "running") {
      if (performance.now() > deadline) {
        this.#context.lose(`the kernel ${this.#name} was left running, and CUDA cannot stop one`);
        return false;
      }
    }
    return true;
  }

  #toFault(error: unknown): Fault {
    this.#context.lose(`the kernel ${this.#name} failed`);
    if (error instanceof CudaError && error.code === "CUDA_ERROR_LAUNCH_TIMEOUT") {
      const problem = `the driver's watchdog stopped the kernel ${this.#name} (${error.code})`;
      throw new LoaderError("DRIVER_FAILURE", `${problem}. ${WATCHDOG_ADVICE}`, { cause: error });
    }
    const kind = error instanceof CudaError ? FAULTS[error.code] : undefined;
    if (!kind) throw error;
    const { text, code } = error as CudaError;
    const what = kind === "trap" ? "trap" : "memory fault";
    const hint = kind === "trap" ? "" : ". If the stack overflowed, raise `stackSize`";
    return { kind, message: `${what} in the kernel ${this.#name}: ${text} (${code})${hint}` };
  }
}
