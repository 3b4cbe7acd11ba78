import { createRequire } from "node:module";
import { CudaLibraryError } from "./errors.ts";
import { type Functions, signatures } from "./generated/functions.ts";

// Its CommonJS entry loads in half the time.
const koffi: typeof import("koffi") = createRequire(import.meta.url)("koffi");

/** The raw functions, which return a status. */
export interface Library extends Functions {
  /** Makes a call on another thread, so it suits only those that need no current context. */
  inBackground<Name extends keyof Functions>(
    name: Name,
    ...args: Parameters<Functions[Name]>
  ): Promise<number>;
}

const BACKGROUND_STACK_BYTES = 2 * 1024 * 1024;
const SONAME = process.platform === "win32" ? "nvcuda.dll" : "libcuda.so.1";

/** Each function is bound at first use, so one that a driver lacks fails only then. */
export function openLibrary(path = process.env.GPU_CUDA_LIBRARY || SONAME): Library {
  const hasBackgroundStack = enlargeBackgroundStack();
  const library = explain("NO_LIBRARY", `cannot open the NVIDIA driver, ${path}`, () => koffi.load(path));
  const bind = (name: keyof Functions) => {
    const [symbol, result, parameters] = signatures[name];
    const problem = `the NVIDIA driver is too old to have ${symbol}`;
    return explain("NO_FUNCTION", problem, () => library.func(symbol, result, [...parameters]));
  };
  const lazily =
    (name: keyof Functions) =>
    (...args: unknown[]) => {
      const bound = bind(name);
      functions[name] = bound;
      return bound(...args);
    };

  const names = Object.keys(signatures) as (keyof Functions)[];
  const functions: Library = {
    ...(Object.fromEntries(names.map((name) => [name, lazily(name)])) as unknown as Functions),
    inBackground: (name, ...args) =>
      new Promise((resolve, reject) => {
        if (!hasBackgroundStack) return resolve(bind(name)(...args));
        bind(name).async(...args, (error: unknown, status: number) =>
          error ? reject(error) : resolve(status),
        );
      }),
  };
  return functions;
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

/** koffi's default is too small to trust the driver with, and it can change only before any library is opened. */
function enlargeBackgroundStack(): boolean {
  try {
    koffi.config({ async_stack_size: BACKGROUND_STACK_BYTES });
    return true;
  } catch {
    return (koffi.config().async_stack_size ?? 0) >= BACKGROUND_STACK_BYTES;
  }
}

function explain<T>(code: CudaLibraryError["code"], problem: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new CudaLibraryError(code, `${problem} (${(cause as Error).message})`, { cause });
  }
}
