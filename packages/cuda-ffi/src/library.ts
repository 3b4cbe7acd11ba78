import koffi from "koffi";
import { CudaLibraryError } from "./errors.ts";
import { type Functions, signatures } from "./generated/functions.ts";

const SONAME = process.platform === "win32" ? "nvcuda.dll" : "libcuda.so.1";

/** The raw functions, which return a status. Each is bound at first use, so one that a driver lacks fails only then. */
export function openLibrary(path = process.env.GPU_CUDA_LIBRARY || SONAME): Functions {
  const library = explain("NO_LIBRARY", `cannot open the NVIDIA driver, ${path}`, () => koffi.load(path));
  const functions: Record<string, unknown> = {};
  for (const [name, [symbol, result, parameters]] of Object.entries(signatures)) {
    let bound: ((...args: unknown[]) => unknown) | undefined;
    functions[name] = (...args: unknown[]) => {
      bound ??= explain("NO_FUNCTION", `the NVIDIA driver is too old to have ${symbol}`, () =>
        library.func(symbol, result, [...parameters]),
      );
      return bound(...args);
    };
  }
  // Copying gives the object a fast shape, which adding so many properties has cost it.
  return { ...functions } as unknown as Functions;
}

/** The bytes at a host address, not a copy. */
export function viewHostMemory(address: bigint, size: number): Uint8Array {
  return new Uint8Array(koffi.view(address, size));
}

/** Where the bytes of `view` lie in the host's memory. */
export function hostAddressOf(view: ArrayBufferView): bigint {
  return koffi.address(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
}

export function readCString(address: bigint): string {
  return koffi.decode(address, "char", -1) as string;
}

function explain<T>(code: CudaLibraryError["code"], problem: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new CudaLibraryError(code, `${problem} (${(cause as Error).message})`, { cause });
  }
}
