import type { Checker } from "@gpu/check";
import type { AmdgpuImage, Image } from "@gpu/codeobject";
import { EMULATED_TARGETS, generationOf, LIMITS, type Machine, type Program } from "@gpu/emulator";
import {
  addressAt,
  type CheckedHeap,
  type Heap,
  type Kernel,
  type LoadOptions,
  type Module,
  type Region,
} from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { checked } from "./errors.ts";
import { EmulatorLaunch, type LaunchContext } from "./launch.ts";
import type { EmulatorMemory } from "./memory.ts";

/** Returns the image if the emulator can run it. */
export function emulatedImage(image: Image): AmdgpuImage {
  if (image.vendor === "amd" && generationOf(image.targetId.processor)) return image;
  const remedy = "rebuild it for one of those, as with gpu cc --arch gfx1030";
  throw new LoaderError(
    "WRONG_TARGET",
    `the image is for ${image.target}, but the emulator runs ${EMULATED_TARGETS}; ${remedy}`,
  );
}

export class EmulatorModule implements Module {
  readonly #program: Program;
  readonly #checker: Checker | undefined;
  readonly #stackSize: number | undefined;
  readonly #context: Omit<LaunchContext, "kernel">;

  constructor(
    machine: Machine,
    memory: EmulatorMemory,
    image: Image,
    { stackSize, symbolizer }: LoadOptions,
    checker?: Checker,
  ) {
    if (stackSize !== undefined && stackSize > LIMITS.stackBytes) {
      throw new LoaderError(
        "BAD_ARGUMENT",
        `a stack cannot have ${stackSize} bytes; the most is ${LIMITS.stackBytes}`,
      );
    }
    const emulated = emulatedImage(image);
    this.#program = checked(() => machine.load(emulated));
    this.#checker = checker;
    this.#stackSize = stackSize;
    this.#context = { processor: emulated.targetId.processor, memory, symbolizer };
  }

  symbol(name: string): Region | undefined {
    const found = this.#program.symbol(name);
    return found && { address: addressAt(found.address), size: found.size };
  }

  kernel(name: string): Kernel | undefined {
    const kernel = this.#program.kernel(name);
    if (!kernel) return undefined;
    const { metadata } = kernel;
    return {
      name,
      waveSize: metadata.waveSize,
      maxThreadsPerBlock: metadata.maxThreadsPerBlock,
      resources: {
        registers: metadata.vgprCount,
        sharedBytes: metadata.groupSegmentSize,
        stackBytes: metadata.privateSegmentSize,
      },
      launch: ({ blocks, threads, sharedBytes }, args, hidden) => {
        const options = {
          blocks,
          threads,
          args,
          hidden,
          stackSize: this.#stackSize,
          dynamicLdsSize: sharedBytes,
        };
        const dispatch = checked(() => kernel.launch(options));
        return new EmulatorLaunch(dispatch, { ...this.#context, kernel: metadata });
      },
    };
  }

  checkHeap(heap: Heap): CheckedHeap | undefined {
    return this.#checker?.checkHeap(this.#program.loaded, heap);
  }

  [Symbol.dispose](): void {
    this.#program[Symbol.dispose]();
  }
}
