// From an address in a linked image to the source that it came from, by the image's DWARF.
import { ET } from "../elf/constants.ts";
import type { Elf } from "../elf/elf.ts";
import { unsupported } from "../error.ts";
import { limits } from "../limits.ts";
import { AddressMap, lastAtOrBelow } from "./address-map.ts";
import { AT } from "./constants.ts";
import { LineTable, type SourcePlace } from "./lines.ts";
import { rangesOf } from "./ranges.ts";
import { Scopes } from "./scopes.ts";
import { readDebugSections } from "./sections.ts";
import { type Entry, readUnits, type Unit } from "./unit.ts";

/** A function of the source, and the place that execution has reached in it. */
export interface SourceFrame extends SourcePlace {
  /** The mangled name if there is one, and else the plain name. `-gline-tables-only` leaves some functions unnamed. */
  readonly name: string | undefined;
  /** Whether this function was inlined into the next frame's. */
  readonly inlined: boolean;
}

/** The DWARF of one image, which is read as it is needed. */
export interface DebugInfo {
  /**
   * The frames at an address of the file, innermost first. There are none where the debug information does not
   * cover the address. It throws `CodeObjectError` if the part that it needs is damaged.
   */
  framesAt(address: bigint): SourceFrame[];
  /** Every address at which a row of a line table starts, in no order. It reads all units, and throws as `framesAt` does. */
  lineStarts(): bigint[];
}

/** What is kept of a unit once an address has led to it. */
interface UnitTables {
  readonly scopes: Scopes;
  readonly lines: LineTable | undefined;
}

const NOWHERE: SourcePlace = { file: undefined, line: 0, column: 0 };

function callSite(call: Entry, lines: LineTable | undefined): SourcePlace {
  const [file, line = 0, column = 0] = [AT.call_file, AT.call_line, AT.call_column].map(
    (at) => call.get(at)?.raw,
  );
  return { file: file === undefined ? undefined : lines?.pathOf(file), line, column };
}

class Symbolizer implements DebugInfo {
  readonly #units: readonly Unit[];
  readonly #unitStarts: readonly number[];
  readonly #unitAt: AddressMap<Unit>;
  readonly #tables = new Map<Unit, UnitTables>();

  constructor(units: readonly Unit[]) {
    this.#units = units;
    this.#unitStarts = units.map(({ start }) => start);
    this.#unitAt = new AddressMap(units, (unit) => rangesOf(unit, unit.root));
  }

  framesAt(fileAddress: bigint): SourceFrame[] {
    const address = Number(fileAddress);
    const unit = this.#unitAt.get(address);
    if (!unit) return [];
    const { scopes, lines } = this.#tablesOf(unit);
    const entries = scopes.at(address);
    const innermost = lines?.at(address);
    if (entries.length === 0) return innermost ? [{ name: undefined, ...innermost, inlined: false }] : [];

    return entries.map((entry, index) => {
      const callee = entries[index - 1];
      const place = callee ? callSite(callee, lines) : (innermost ?? NOWHERE);
      return { name: this.#nameOf(unit, entry), ...place, inlined: index < entries.length - 1 };
    });
  }

  lineStarts(): bigint[] {
    return this.#units.flatMap((unit) => this.#tablesOf(unit).lines?.starts().map(BigInt) ?? []);
  }

  #tablesOf(unit: Unit): UnitTables {
    let tables = this.#tables.get(unit);
    if (!tables) {
      const lineTable = unit.root.get(AT.stmt_list);
      tables = { scopes: new Scopes(unit), lines: lineTable && new LineTable(unit, lineTable.raw) };
      this.#tables.set(unit, tables);
    }
    return tables;
  }

  /** An inlined call refers to its function's definition, and that may refer to a declaration. Any can hold a name. */
  #nameOf(unit: Unit, entry: Entry): string | undefined {
    let plainName: string | undefined;
    for (let hops = 0; hops < limits.depth; hops++) {
      const mangled = entry.get(AT.linkage_name) ?? entry.get(AT.MIPS_linkage_name);
      if (mangled) return unit.string(mangled);
      const plain = entry.get(AT.name);
      plainName ??= plain && unit.string(plain);

      const origin = entry.get(AT.abstract_origin) ?? entry.get(AT.specification);
      if (!origin) break;
      const offset = unit.reference(origin);
      unit = this.#units[lastAtOrBelow(this.#unitStarts, offset)] ?? unit;
      entry = unit.entryAt(offset);
    }
    return plainName;
  }
}

/**
 * Opens the debug information of a linked image, if it has any. Only the head of each compile unit is read now,
 * and the rest when an address first leads to it.
 */
export async function readDebugInfo(elf: Elf): Promise<DebugInfo | undefined> {
  if (!elf.section(".debug_info")) return undefined;
  if (elf.type === ET.REL) {
    throw unsupported({ offset: 16, field: "e_type" }, "the debug information of an unlinked object");
  }
  return new Symbolizer(readUnits(await readDebugSections(elf)));
}
