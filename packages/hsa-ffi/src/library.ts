import { realpathSync } from "node:fs";
import koffi, { type LibraryHandle } from "koffi";
import { HsaError, HsaLibraryError, statusName } from "./error.ts";
import { HSA_STATUS_SUCCESS } from "./generated/constants.ts";
import { type Functions, signatures } from "./generated/functions.ts";
import { keepLoaded } from "./libc.ts";
import { libraryCandidates } from "./locate.ts";

type Name = keyof Functions;
type NativeFunction = (...args: unknown[]) => unknown;

const opened = new Map<string, Library>();

/** The runtime's C functions. Each is looked up on its first call, so an older runtime fails only there. */
export class Library {
  /** The name that it was opened by. */
  readonly path: string;
  /** The file that was loaded, with links followed. */
  readonly file: string;
  /** Whether another thread or library had loaded it first, and so may have used the GPUs. */
  readonly wasAlreadyLoaded: boolean;
  /** The functions as C has them. */
  readonly raw: Functions;
  /** The functions of `raw`, which here throw `HsaError` for any status but success. */
  readonly checked: Functions;
  readonly #handle: LibraryHandle;
  readonly #bound = new Map<Name, NativeFunction>();

  /** Loads `path`, or else the runtime that is installed. Throws `NO_LIBRARY`. */
  static open(path?: string): Library {
    const failures: string[] = [];
    for (const candidate of path === undefined ? libraryCandidates(process.env) : [path]) {
      try {
        const library = opened.get(candidate) ?? new Library(candidate);
        opened.set(candidate, library);
        return library;
      } catch (error) {
        failures.push(
          `${candidate}: ${(error as Error).message.replace(/^Failed to load shared library: /, "")}`,
        );
      }
    }
    throw new HsaLibraryError("NO_LIBRARY", `cannot load the HSA runtime (${failures.join("; ")})`);
  }

  private constructor(path: string) {
    this.path = path;
    this.wasAlreadyLoaded = process.platform === "linux" && keepLoaded(path) !== undefined;
    this.#handle = koffi.load(path);
    // koffi unloads a library when its Worker ends. Linux gives a process one GPU address space and one event
    // page, so a second copy of the runtime could not start.
    this.file = realpathSync(keepLoaded(path) ?? path);
    this.raw = forEachFunction((name) => (...args) => {
      const bound = this.#bind(name);
      if (bound) return bound(...args);
      throw new HsaLibraryError("NO_FUNCTION", `${path} has no ${name}; it needs a newer ROCm`);
    });
    this.checked = forEachFunction((name) => {
      const returnsStatus = signatures[name][1] === "int32_t";
      return (...args) => {
        const result = (this.raw[name] as NativeFunction)(...args);
        if (returnsStatus && result !== HSA_STATUS_SUCCESS)
          throw this.error(result as number, `${name} failed`);
        return result;
      };
    });
  }

  /**
   * The version in the file's name, such as `1.18.0`. It tells releases apart, which the HSA version that the runtime
   * reports does not. AMD's own packages end it with ROCm's release: `1.15.60403` is from ROCm 6.4.3.
   */
  get version(): string | undefined {
    return /\.so\.(\d+\.\d+\.\d+)$/.exec(this.file)?.[1];
  }

  /** Looks the function up now. */
  has(name: Name): boolean {
    return this.#bind(name) !== undefined;
  }

  /** Makes an error for `status`, in the runtime's own words. */
  error(status: number, context: string): HsaError {
    const code = statusName(status);
    const text = new BigUint64Array(1);
    const described = this.raw.hsa_status_string(status, text) === HSA_STATUS_SUCCESS;
    return new HsaError(code, `${context}: ${described ? koffi.decode.string(text[0]) : code}`);
  }

  #bind(name: Name): NativeFunction | undefined {
    if (!this.#bound.has(name)) {
      const [symbol, result, parameters] = signatures[name];
      try {
        this.#bound.set(name, this.#handle.func(symbol, result, [...parameters]));
      } catch {
        return undefined;
      }
    }
    return this.#bound.get(name);
  }
}

function forEachFunction(make: (name: Name) => NativeFunction): Functions {
  const names = Object.keys(signatures) as Name[];
  return Object.fromEntries(names.map((name) => [name, make(name)])) as unknown as Functions;
}
