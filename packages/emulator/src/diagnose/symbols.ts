import { type AmdgpuImage, STT } from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import { hex } from "../numbers.ts";
import type { StackFrame } from "./location.ts";

/** An image, with the device address of its address 0. */
export interface LoadedImage {
  readonly image: AmdgpuImage;
  readonly base: number;
  readonly size: number;
}

export const readableName = (symbol: string) => demangle(symbol, { signature: false });

export function imageAt(images: Iterable<LoadedImage>, address: number): LoadedImage | undefined {
  return [...images].find(({ base, size }) => address >= base && address < base + size);
}

/** Names addresses after the symbol tables of the images that are loaded. */
export class Symbols {
  readonly images = new Set<LoadedImage>();

  kernelName(descriptor: number): string {
    const { image, base = 0 } = imageAt(this.images, descriptor) ?? {};
    const kernel = image?.kernels.find((each) => Number(each.descriptor.address) === descriptor - base);
    return kernel ? readableName(kernel.name) : `at ${hex(descriptor)}`;
  }

  /** Code that has no symbol gets its offset in the image, if it is in one. */
  frameAt(pc: bigint): StackFrame {
    const { name, offset } = this.#symbolAt(Number(pc), STT.FUNC) ?? {};
    return { pc, function: name, offset, inlined: false };
  }

  /** The global variable that holds an address. */
  variableAt(address: number): string | undefined {
    return this.#symbolAt(address, STT.OBJECT)?.name;
  }

  #symbolAt(address: number, type: number): { name?: string; offset: number } | undefined {
    const loaded = imageAt(this.images, address);
    if (!loaded) return undefined;
    const offset = address - loaded.base;
    const symbol = loaded.image.elf.symbols.find(
      (each) => each.type === type && offset >= each.value && offset < Number(each.value) + each.size,
    );
    return symbol ? { name: readableName(symbol.name), offset: offset - Number(symbol.value) } : { offset };
  }
}
