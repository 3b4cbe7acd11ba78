/** Sets the sizes of the stacks and of the driver's heap. In CUDA they belong to the context, and not to a module. */

import type { Image } from "@gpu/codeobject";
import { CUlimit } from "@gpu/cuda-ffi";
import type { LoadOptions } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { warn } from "../../options.ts";
import type { Context } from "./context.ts";
import { isInvalidValue } from "./driver.ts";

/** LLVM's loaders give this much. The driver reserves it for every thread that could be resident, so more costs dearly. */
const DEFAULT_STACK_BYTES = 3072;
/** CUDA's programming guide gives this as the most local memory for a thread, on every GPU. */
const MAX_STACK_BYTES = 512 * 1024;
const LIMITS = { stack: CUlimit.CU_LIMIT_STACK_SIZE, heap: CUlimit.CU_LIMIT_MALLOC_HEAP_SIZE };

/** This is the heap's size as it was before this process first chose one. */
let defaultHeapBytes: number | undefined;

/** The driver supplies `malloc` and its variants to an image that leaves them undefined. */
export function usesDriverHeap({ vendor, elf }: Image): boolean {
  return vendor === "nvidia" && elf.symbols.some(({ name, defined }) => !defined && name.includes("malloc"));
}

export function setLimits(context: Context, image: Image, options: LoadOptions): void {
  const { stackSize = DEFAULT_STACK_BYTES, heapSize } = options;
  if (stackSize > MAX_STACK_BYTES)
    throw new LoaderError(
      "BAD_ARGUMENT",
      `cannot set a stack of ${stackSize} bytes: the most is ${MAX_STACK_BYTES}`,
    );
  setLimit(context, "stack", stackSize);
  if (!usesDriverHeap(image)) return;

  // CUDA fixes the heap's size at the first kernel that calls malloc, until the context ends.
  const remedy =
    "if a kernel has used the heap, its size is fixed until the device is closed everywhere in this process";
  if (heapSize !== undefined && Number.isFinite(heapSize)) {
    defaultHeapBytes ??= context.call((driver) => driver.ctxGetLimit(LIMITS.heap));
    setLimit(context, "heap", Math.floor(heapSize), `; ${remedy}`);
  } else if (defaultHeapBytes !== undefined) {
    try {
      setLimit(context, "heap", defaultHeapBytes);
    } catch (error) {
      if (!(error instanceof LoaderError && isInvalidValue(error.cause))) throw error;
      warn("GPU_HEAP_INHERITED", `this run keeps an earlier run's \`heapSize\`: ${remedy}`);
    }
  }
}

function setLimit(context: Context, what: keyof typeof LIMITS, bytes: number, advice = ""): void {
  try {
    context.callWhileIdle("load an image", (driver) => {
      if (driver.ctxGetLimit(LIMITS[what]) !== bytes) driver.ctxSetLimit(LIMITS[what], bytes);
    });
  } catch (cause) {
    if (!(cause instanceof LoaderError) || cause.cause === undefined) throw cause;
    const problem = `cannot set a ${what} of ${bytes} bytes: ${cause.message}`;
    if (isInvalidValue(cause)) throw new LoaderError("BAD_ARGUMENT", problem + advice, { cause });
    throw new LoaderError(cause.code, problem, { cause });
  }
}
