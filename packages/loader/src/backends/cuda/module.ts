import { escapeText } from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import {
  CUfunction_attribute as Attribute,
  type CuFunction,
  type CuModule,
  type Driver,
} from "@gpu/cuda-ffi";
import { addressAt, type Kernel, type Module, type Region } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import type { Context } from "./context.ts";
import { CudaLaunch } from "./launch.ts";

const WARP_SIZE = 32;

export class CudaModule implements Module {
  readonly #context: Context;
  readonly #handle: CuModule;
  readonly #unload: () => void;

  /** `code` is a cubin, or PTX that ends with a NUL. */
  constructor(context: Context, code: Uint8Array) {
    this.#context = context;
    this.#handle = context.callWhileIdle("load an image", (driver) => driver.moduleLoadData(code));
    this.#unload = context.own((driver) => driver.moduleUnload(this.#handle));
  }

  symbol(name: string): Region | undefined {
    const found = this.#context.call((driver) => driver.moduleGetGlobal(this.#handle, name));
    return found && { address: addressAt(found.address), size: found.size };
  }

  /** With lazy loading this is when the code reaches the GPU, so it can wait for a running kernel. */
  kernel(name: string): Kernel | undefined {
    return this.#context.callWhileIdle("look up a kernel", (driver) => this.#findKernel(driver, name));
  }

  [Symbol.dispose](): void {
    this.#unload();
  }

  /** Past 48 KiB a kernel must opt in, and the driver's refusal of a launch would not say why. */
  #allowShared(kernel: CuFunction, bytes: number): void {
    try {
      this.#context.call((driver) =>
        driver.funcSetAttribute(kernel, Attribute.CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, bytes),
      );
    } catch (cause) {
      if (!(cause instanceof LoaderError) || cause.cause === undefined) throw cause;
      throw new LoaderError("BAD_GRID", `a block cannot have ${bytes} more bytes of shared memory`, {
        cause,
      });
    }
  }

  #findKernel(driver: Driver, name: string): Kernel | undefined {
    const handle = driver.moduleGetFunction(this.#handle, name);
    if (handle === undefined) return undefined;
    const label = escapeText(demangle(name, { signature: false }));
    const get = (attribute: number) => driver.funcGetAttribute(handle, attribute);
    return {
      name,
      waveSize: WARP_SIZE,
      maxThreadsPerBlock: get(Attribute.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
      resources: {
        registers: get(Attribute.CU_FUNC_ATTRIBUTE_NUM_REGS),
        sharedBytes: get(Attribute.CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES),
        stackBytes: get(Attribute.CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES),
      },
      launch: (grid, args) => {
        if (grid.sharedBytes) this.#allowShared(handle, grid.sharedBytes);
        return new CudaLaunch(this.#context, label, handle, grid, args);
      },
    };
  }
}
