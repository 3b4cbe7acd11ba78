import { type AmdgpuImage, escapeText, STT } from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import { hex } from "../numbers.ts";
import { sourceLines } from "./source-lines.ts";

/** An image, with the device address of its address 0. */
export interface LoadedImage {
  readonly image: AmdgpuImage;
  readonly base: number;
  readonly size: number;
}

export interface CodePlace {
  /** Such as `main+0x1c`, or a bare address. */
  readonly name: string;
  /** Innermost first. */
  readonly lines: readonly string[];
}

const readable = (symbol: string) => escapeText(demangle(symbol, { signature: false }));

/** Names addresses after the images that are loaded. */
export class Symbols {
  readonly images = new Set<LoadedImage>();

  kernelName(descriptor: number): string {
    const { image, base = 0 } = this.#imageAt(descriptor) ?? {};
    const kernel = image?.kernels.find((each) => Number(each.descriptor.address) === descriptor - base);
    return kernel ? readable(kernel.name) : `at ${hex(descriptor)}`;
  }

  places(pcs: readonly number[]): CodePlace[] {
    const lines = new Map<number, string[]>();
    for (const loaded of this.images) {
      const own = pcs.filter((pc) => this.#imageAt(pc) === loaded);
      if (own.length === 0) continue;
      const found = sourceLines(
        loaded.image.elf,
        loaded.image.bytes,
        own.map((pc) => pc - loaded.base),
      );
      for (const [index, pc] of own.entries()) lines.set(pc, found[index]?.map(escapeText) ?? []);
    }
    return pcs.map((pc) => ({ name: this.#functionAt(pc), lines: lines.get(pc) ?? [] }));
  }

  #functionAt(pc: number): string {
    const loaded = this.#imageAt(pc);
    if (!loaded) return hex(pc);
    const address = pc - loaded.base;
    const symbol = loaded.image.elf.symbols.find(
      ({ type, value, size }) => type === STT.FUNC && address >= value && address < Number(value) + size,
    );
    return symbol
      ? `${readable(symbol.name)}+${hex(address - Number(symbol.value))}`
      : `image+${hex(address)}`;
  }

  #imageAt(address: number): LoadedImage | undefined {
    return [...this.images].find(({ base, size }) => address >= base && address < base + size);
  }
}
