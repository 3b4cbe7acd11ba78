import { createRequire } from "node:module";
import { CudaError, CudaLibraryError } from "./errors.ts";
import { CUresult } from "./generated/constants.ts";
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

/** What `Library.open` gives. It has the raw functions as its own members too. */
export interface OpenLibrary extends Library {
  /** The name that it was opened by. */
  readonly path: string;
  /** The functions as C has them. */
  readonly raw: Functions;
  /** The functions of `raw`, which here throw `CudaError` for any status but success. */
  readonly checked: Functions;
  /** Looks the function up now. */
  has(name: keyof Functions): boolean;
}

/** The driver's C functions. Each is looked up on its first call, so an older driver fails only there. */
export const Library = {
  /** Loads `path`, or else the driver that is installed. Throws `NO_LIBRARY`. */
  open: (path?: string): OpenLibrary => open(path),
};

const BACKGROUND_STACK_BYTES = 2 * 1024 * 1024;
const SONAME = process.platform === "win32" ? "nvcuda.dll" : "libcuda.so.1";

/** @deprecated Use `Library.open`. */
export function openLibrary(path?: string): Library {
  return open(path);
}

function open(path = process.env.GPU_CUDA_LIBRARY || SONAME): OpenLibrary {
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

  const checking =
    (name: keyof Functions) =>
    (...args: unknown[]) => {
      const status = Reflect.apply(functions[name], undefined, args);
      checkStatus(functions, name, status);
      return status;
    };

  const functions: OpenLibrary = {
    ...forEachFunction(lazily),
    path,
    get raw() {
      return functions;
    },
    checked: forEachFunction(checking),
    has(name) {
      try {
        return Boolean(bind(name));
      } catch {
        return false;
      }
    },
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

function forEachFunction(make: (name: keyof Functions) => (...args: unknown[]) => unknown): Functions {
  const names = Object.keys(signatures) as (keyof Functions)[];
  return Object.fromEntries(names.map((name) => [name, make(name)])) as unknown as Functions;
}

/** Throws a `CudaError` in the driver's own words, unless `status` is success. */
export function checkStatus(raw: Functions, call: keyof Functions, status: number): void {
  if (status === CUresult.CUDA_SUCCESS) return;
  const text = new BigUint64Array(1);
  const describe = (lookUp: Functions["cuGetErrorName"], unknown: string) =>
    lookUp(status, text) === CUresult.CUDA_SUCCESS ? (koffi.decode(text[0], "char", -1) as string) : unknown;
  const name = describe(raw.cuGetErrorName, `CUDA_ERROR_${status}`);
  throw new CudaError(call, status, name, describe(raw.cuGetErrorString, "unknown error"));
}

/** The bytes at a host address. Touching them after they are freed crashes the process. */
export function viewMemory(address: bigint, size: number): Uint8Array {
  return new Uint8Array(koffi.view(address, size));
}

/** @deprecated Use `viewMemory`. */
export function viewHostMemory(address: bigint, size: number): Uint8Array {
  return viewMemory(address, size);
}

/** Where the bytes of `view` lie in the host's memory. */
export function hostAddressOf(view: ArrayBufferView): bigint {
  return koffi.address(new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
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
