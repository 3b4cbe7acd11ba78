import { STT } from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import type { Inspector } from "@gpu/emulator";
import type { MemoryObject } from "../report/finding.ts";

/** Says what a program's global addresses hold. */
export class MemoryView {
  readonly #inspector: Inspector;

  constructor(inspector: Inspector) {
    this.#inspector = inspector;
  }

  /** The variable or block that holds an address. It is slow, and meant for describing a finding. */
  objectAt(address: number): MemoryObject | undefined {
    for (const { image, base } of this.#inspector.images) {
      for (const { type, name, value, size } of image.elf.symbols) {
        const start = base + Number(value);
        if (type === STT.OBJECT && address >= start && address < start + size)
          return { kind: "global", name: demangle(name, { signature: false }), address: BigInt(start), size };
      }
    }
    return undefined;
  }
}
