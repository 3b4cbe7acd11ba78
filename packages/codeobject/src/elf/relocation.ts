import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";
import { SHT } from "./constants.ts";
import type { ElfSection } from "./section.ts";
import type { ElfSymbol } from "./symbol.ts";
import { readTable } from "./table.ts";

/** One entry of a relocation table. */
export interface ElfRelocation {
  /** The table that holds it. A loader applies those whose table has the flag `SHF.ALLOC`. */
  readonly table: ElfSection;
  /** An address in a linked AMDGPU image; otherwise an offset into the section numbered `table.info`. */
  readonly offset: bigint;
  readonly type: number;
  readonly symbol: ElfSymbol | undefined;
  /** Zero in an `SHT.REL` table, whose addends are in the place to be relocated. */
  readonly addend: bigint;
}

export function readRelocations(
  table: ElfSection,
  contents: Reader,
  symbols: readonly ElfSymbol[],
): ElfRelocation[] {
  const hasAddends = table.type === SHT.RELA;
  return readTable(contents, hasAddends ? 24 : 16, "relocation table", (entries, at) => {
    const symbolIndex = entries.u32(at + 12, "r_info");
    const symbol = symbolIndex === 0 ? undefined : symbols[symbolIndex];
    if (symbolIndex !== 0 && !symbol) throw corrupt(entries.place(at + 12, "r_info"), "names no symbol");
    return {
      table,
      offset: entries.u64(at, "r_offset"),
      type: entries.u32(at + 8, "r_info"),
      symbol,
      addend: hasAddends ? entries.i64(at + 16, "r_addend") : 0n,
    };
  });
}
