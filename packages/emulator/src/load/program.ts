import { type AmdgpuImage, type AmdgpuKernel, PF, PT, STT } from "@gpu/codeobject";
import type { LoadedImage } from "../diagnose/symbols.ts";
import { type Dispatch, type Hardware, RunningDispatch } from "../dispatch.ts";
import { EmulatorError } from "../error.ts";
import { SavedCode } from "../execute/saved-code.ts";
import { requireGeneration } from "../isa/index.ts";
import { FAST_MEMORY } from "../layout.ts";
import type { Block } from "../memory/allocator.ts";
import { loadImage } from "./image.ts";
import { LaunchArea, type LaunchOptions, launchBytes, writeLaunch } from "./launch.ts";

/** How an image is linked to what is loaded already. */
export interface LoadOptions {
  /** Gives the address of a symbol that the image uses and does not define. */
  readonly resolve?: ((name: string) => bigint | undefined) | undefined;
}

/** A code object in a machine's memory. Disposing unloads it. */
export interface Program extends Disposable {
  /** The image and its place in memory, as probes know them. */
  readonly loaded: LoadedImage;
  /** A global variable. */
  symbol(name: string): { readonly address: bigint; readonly size: number } | undefined;
  /** Finds a kernel by its symbol. */
  kernel(name: string): Kernel | undefined;
}

/** A kernel of a loaded program. */
export interface Kernel {
  readonly metadata: AmdgpuKernel;
  /** Starts the kernel. Nothing runs until the dispatch is stepped. */
  launch(options: LaunchOptions): Dispatch;
}

export class LoadedProgram implements Program {
  readonly loaded: LoadedImage;
  readonly #hardware: Hardware;
  readonly #block: Block;
  readonly #saved: SavedCode | undefined;

  constructor(hardware: Hardware, image: AmdgpuImage, { resolve }: LoadOptions) {
    requireGeneration(image.targetId.processor);
    this.#hardware = hardware;
    this.#block = loadImage(hardware.space, image, resolve);
    this.loaded = { image, base: FAST_MEMORY + this.#block.start, size: this.#block.size };
    hardware.symbols.images.add(this.loaded);
    const { core, disk } = hardware;
    const code = image.elf.segments.find(({ type, flags }) => type === PT.LOAD && flags & PF.X);
    if (!disk || !code) return;
    this.#saved = new SavedCode(
      core.memory,
      disk,
      this.loaded.base + Number(code.address),
      code.fileSize,
      core.isRepeatable,
    );
    core.cache.saved.add(this.#saved);
  }

  symbol(name: string): ReturnType<Program["symbol"]> {
    const { image, base } = this.loaded;
    const symbol = image.elf.symbol(name);
    return symbol?.type === STT.OBJECT
      ? { address: BigInt(base) + symbol.value, size: symbol.size }
      : undefined;
  }

  kernel(name: string): Kernel | undefined {
    const metadata = this.loaded.image.kernels.find((kernel) => kernel.name === name);
    return metadata && { metadata, launch: (options) => this.#launch(metadata, options) };
  }

  [Symbol.dispose](): void {
    const { space, symbols } = this.#hardware;
    if (!symbols.images.delete(this.loaded)) return;
    if (this.#saved && this.#hardware.core.cache.saved.delete(this.#saved)) this.#saved.save();
    space.memory.permit(this.#block.start, this.#block.size, "none");
    space.release(this.#block);
    space.invalidateCode();
  }

  #launch(kernel: AmdgpuKernel, options: LaunchOptions): Dispatch {
    const { space, symbols } = this.#hardware;
    const { image, base } = this.loaded;
    if (!symbols.images.has(this.loaded))
      throw new EmulatorError("BAD_ARGUMENT", "the program has been unloaded");
    const block = space.reserve(launchBytes(kernel, options), "the kernel's arguments", 256);
    const address = BigInt(FAST_MEMORY + block.start);
    const release = () => {
      space.memory.permit(block.start, block.size, "none");
      space.release(block);
    };
    try {
      space.memory.permit(block.start, block.size, "write");
      writeLaunch(
        space.view(address, block.size),
        address,
        BigInt(base) + kernel.descriptor.address,
        kernel,
        options,
      );
      const request = {
        processor: image.target,
        packet: address,
        queue: address + BigInt(LaunchArea.queue),
      };
      return new RunningDispatch(this.#hardware, request, release);
    } catch (error) {
      release();
      throw error;
    }
  }
}
