import type { AmdgpuImage } from "@gpu/codeobject";
import { Symbols } from "./diagnose/symbols.ts";
import { type Dispatch, type Hardware, RunningDispatch } from "./dispatch.ts";
import { EmulatorError } from "./error.ts";
import { Core } from "./execute/core.ts";
import type { DispatchRequest } from "./execute/plan.ts";
import { Random } from "./execute/random.ts";
import { Workers } from "./execute/workers.ts";
import { MAX_THREADS } from "./layout.ts";
import { LoadedProgram, type Program } from "./load/program.ts";
import { type AddressSpace, HostAddressSpace } from "./memory/address-space.ts";
import { createMemory, Memory } from "./memory/memory.ts";

export interface MachineOptions {
  /** How many threads may run workgroups, counting the caller's. The default is one for each core. */
  readonly workers?: number | undefined;
  /** Makes runs repeatable: one thread, clocks that count instructions, and an order of waves drawn from this. */
  readonly seed?: number | undefined;
  /** Hears of an address that nothing is mapped at. If it maps it, the access goes ahead. */
  readonly onUnmapped?: ((address: bigint) => void) | undefined;
}

/** An emulated GPU. It runs code for any processor that it knows, one dispatch beside another. */
export class Machine implements Disposable {
  readonly #hardware: Hardware;

  constructor({ workers, seed, onUnmapped }: MachineOptions = {}) {
    checkOptions(workers, seed);
    const memory = new Memory(createMemory(), onUnmapped && ((address) => onUnmapped(BigInt(address))));
    const dispatches = new Set<RunningDispatch>();
    const keepToThisThread = () => {
      for (const dispatch of dispatches) dispatch.dismissWorkers();
    };
    this.#hardware = {
      space: new HostAddressSpace(memory, keepToThisThread),
      symbols: new Symbols(),
      core: new Core(memory, 0, seed !== undefined),
      workers: new Workers(memory.wasm, seed === undefined ? workers : 1),
      random: seed === undefined ? undefined : new Random(seed),
      dispatches,
    };
  }

  get memory(): AddressSpace {
    return this.#hardware.space;
  }

  load(image: AmdgpuImage): Program {
    return new LoadedProgram(this.#hardware, image);
  }

  /** Starts a kernel that is in memory already. Nothing runs before the first `step`. */
  dispatch(request: DispatchRequest): Dispatch {
    return new RunningDispatch(this.#hardware, request);
  }

  /** Call this after rewriting instructions that may have run. */
  invalidateCode(): void {
    this.#hardware.space.invalidateCode();
  }

  /** Stops every dispatch, and the workers. */
  [Symbol.dispose](): void {
    for (const dispatch of this.#hardware.dispatches) dispatch.stop();
    this.#hardware.workers.close();
  }
}

function checkOptions(workers: number | undefined, seed: number | undefined): void {
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= MAX_THREADS)) {
    throw new EmulatorError(
      "BAD_ARGUMENT",
      `the number of workers must be from 1 to ${MAX_THREADS}, not ${workers}`,
    );
  }
  if (seed === undefined) return;
  if (!Number.isSafeInteger(seed) || seed < 0) {
    throw new EmulatorError("BAD_ARGUMENT", `a seed must be a whole number from 0 to 2^53 - 1, not ${seed}`);
  }
  if (workers !== undefined && workers > 1) {
    throw new EmulatorError("BAD_ARGUMENT", `a run with a seed has one worker, so it cannot have ${workers}`);
  }
}
