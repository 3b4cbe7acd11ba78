/** The global variables of an image, from its symbol table. */

import { type ElfSection, type ElfSymbol, STT } from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import type { LoadedImage } from "@gpu/emulator";
import type { MemoryObject } from "../report/finding.ts";

export interface Variable {
  readonly symbol: string;
  readonly address: number;
  readonly end: number;
  /** From `end` up to here there is only padding. */
  readonly paddingEnd: number;
}

/** Kernel descriptors and HIP's marker of a compilation unit are objects too, but no kernel touches them. */
const NOT_DATA = /\.kd$|^__hip_cuid_/;
/** Other sections hold string literals and tables that have no symbol. */
const FULLY_NAMED = [".data", ".bss"];
/** After the last variable of an image, this much counts as its padding. */
const TRAILING_BYTES = 2 ** 16;

const known = new WeakMap<LoadedImage, Variables>();

export class Variables {
  /** They are in the order of their addresses, and none overlaps another. */
  readonly all: readonly Variable[];
  /** All of them lie between these two addresses, with their padding. */
  readonly start: number;
  readonly end: number;

  static of(image: LoadedImage): Variables {
    if (!known.has(image)) known.set(image, new Variables(image));
    return known.get(image) as Variables;
  }

  private constructor({ image: { elf }, base }: LoadedImage) {
    const objects = withoutAliases(
      elf.symbols.filter(({ type, size, section }) => type === STT.OBJECT && size > 0 && section),
    );
    const hasAllSymbols = elf.section(".symtab") !== undefined;
    this.all = objects.flatMap((symbol, at) => {
      if (NOT_DATA.test(symbol.name)) return [];
      const padding = hasAllSymbols ? paddingAfter(symbol, objects[at + 1], elf.sections) : 0;
      const [address, end] = [base + Number(symbol.value), base + endOf(symbol)];
      return { symbol: symbol.name, address, end, paddingEnd: end + padding };
    });
    this.start = this.all[0]?.address ?? 0;
    this.end = this.all.at(-1)?.paddingEnd ?? 0;
  }

  /** The variable that holds an address, or whose padding does. */
  at(address: number): Variable | undefined {
    let [low, high] = [0, this.all.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.all[middle] as Variable).address <= address) low = middle + 1;
      else high = middle;
    }
    const variable = this.all[low - 1];
    return variable && address < variable.paddingEnd ? variable : undefined;
  }
}

export function objectOfVariable({ symbol, address, end }: Variable): MemoryObject {
  return {
    kind: "global",
    name: demangle(symbol, { signature: false }),
    address: BigInt(address),
    size: end - address,
  };
}

const endOf = ({ value, size }: ElfSymbol) => Number(value) + size;

/** Sorts the symbols, and leaves out each one that starts inside another. */
function withoutAliases(symbols: readonly ElfSymbol[]): ElfSymbol[] {
  const kept: ElfSymbol[] = [];
  for (const symbol of symbols.toSorted((a, b) => Number(a.value - b.value) || b.size - a.size)) {
    const last = kept.at(-1);
    if (!last || symbol.value >= endOf(last)) kept.push(symbol);
  }
  return kept;
}

/** A gap counts as padding only if the alignment of what follows explains it. A larger one holds nameless data. */
function paddingAfter(
  symbol: ElfSymbol,
  next: ElfSymbol | undefined,
  sections: readonly ElfSection[],
): number {
  const { section } = symbol;
  if (!section || !FULLY_NAMED.includes(section.name)) return 0;
  const end = endOf(symbol);
  if (next?.section === section) {
    const gap = Number(next.value) - end;
    return gap < Math.min(Number(next.value & -next.value), section.alignment) ? gap : 0;
  }
  if (end !== Number(section.address) + section.size) return 0;
  const later = sections.filter(({ address }) => address >= end).map(({ address }) => Number(address) - end);
  return Math.min(TRAILING_BYTES, ...later);
}
