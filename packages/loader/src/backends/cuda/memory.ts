import {
  CU_MEMHOSTALLOC_DEVICEMAP,
  CU_MEMHOSTALLOC_PORTABLE,
  CU_MEMHOSTREGISTER_DEVICEMAP,
  CU_MEMHOSTREGISTER_PORTABLE,
  type CuStream,
  type Driver,
  hostAddressOf,
  viewMemory,
} from "@gpu/cuda-ffi";
import { type Address, type Allocation, addressAt, type MemoryKind } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import type { Context } from "./context.ts";
import { isInvalidValue } from "./driver.ts";

export class CudaMemory {
  readonly #context: Context;
  /** The live `host` allocations. Addressing is unified, so the host reaches each at its device address. */
  readonly #viewable = new Set<bigint>();
  /** Keeps pinned buffers from the garbage collector. */
  readonly #pinned = new Set<Uint8Array>();
  /** One byte of each of these kinds of memory stays allocated until the context closes. */
  readonly #anchored = new Set<MemoryKind>();

  constructor(context: Context) {
    this.#context = context;
  }

  allocate(size: number, kind: MemoryKind): Allocation {
    // The driver unmaps a pool of small blocks whenever it is empty, and mapping it anew outlasts a small program.
    if (!this.#anchored.has(kind)) {
      this.#allocate(1, kind);
      this.#anchored.add(kind);
    }
    return this.#allocate(size, kind);
  }

  view({ address, size }: Allocation): Uint8Array {
    if (!this.#viewable.has(address)) {
      throw new LoaderError("BAD_ARGUMENT", "only a host allocation that has not been freed can be viewed");
    }
    return viewMemory(address, size);
  }

  pin(bytes: Uint8Array): Allocation {
    const host = hostAddressOf(bytes);
    const address = this.#context.call((driver) => {
      driver.memHostRegister(host, bytes.length, CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP);
      return driver.memHostGetDevicePointer(host);
    });
    this.#pinned.add(bytes);
    return this.#own(address, bytes.length, "pinned", (driver) => {
      driver.memHostUnregister(host);
      this.#pinned.delete(bytes);
    });
  }

  write(destination: Address, bytes: Uint8Array): void {
    this.#transfer((driver, stream) => driver.memcpyHtoDAsync(destination, bytes, stream));
  }

  read(source: Address, size: number): Uint8Array {
    const bytes = new Uint8Array(size);
    this.#transfer((driver, stream) => driver.memcpyDtoHAsync(bytes, source, stream));
    return bytes;
  }

  copy(destination: Address, source: Address, size: number): void {
    this.#transfer((driver, stream) => driver.memcpyDtoDAsync(destination, source, size, stream));
  }

  #allocate(size: number, kind: MemoryKind): Allocation {
    if (kind === "device") {
      const address = this.#context.call((driver) => driver.memAlloc(size));
      return this.#own(address, size, kind, (driver) => driver.memFree(address));
    }
    const flags = CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP;
    const address = this.#context.call((driver) => driver.memHostAlloc(size, flags));
    this.#viewable.add(address);
    return this.#own(address, size, kind, (driver) => {
      this.#viewable.delete(address);
      driver.memFreeHost(address);
    });
  }

  #transfer(start: (driver: Driver, stream: CuStream) => void): void {
    try {
      this.#context.call((driver, { copies }) => {
        start(driver, copies);
        driver.streamSynchronize(copies);
      });
    } catch (cause) {
      if (!isInvalidValue(cause)) throw cause;
      throw new LoaderError("BAD_ARGUMENT", "the bytes to copy are not all in one allocation", { cause });
    }
  }

  #own(
    address: bigint,
    size: number,
    kind: Allocation["kind"],
    release: (driver: Driver) => void,
  ): Allocation {
    return { address: addressAt(address), size, kind, [Symbol.dispose]: this.#context.own(release) };
  }
}
