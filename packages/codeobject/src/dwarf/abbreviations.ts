import { overLimit } from "../error.ts";
import { limits } from "../limits.ts";
import { FORM } from "./constants.ts";
import type { DebugSections } from "./sections.ts";

interface AttributeSpecification {
  readonly name: number;
  readonly form: number;
  /** The value, where the abbreviation holds it for all of its entries. */
  readonly constant: number | undefined;
}

/** The shape that many entries share. An entry starts with the code of its abbreviation. */
export interface Abbreviation {
  readonly tag: number;
  readonly hasChildren: boolean;
  readonly attributes: readonly AttributeSpecification[];
}

export type Abbreviations = ReadonlyMap<number, Abbreviation>;

function readAbbreviations(sections: DebugSections, offset: number): Abbreviations {
  const cursor = sections.open(".debug_abbrev", offset);
  const table = new Map<number, Abbreviation>();
  for (let code = cursor.uleb(); code !== 0; code = cursor.uleb()) {
    const attributes: AttributeSpecification[] = [];
    table.set(code, { tag: cursor.uleb(), hasChildren: cursor.u8() !== 0, attributes });
    for (
      let name = cursor.uleb(), form = cursor.uleb();
      name !== 0;
      name = cursor.uleb(), form = cursor.uleb()
    ) {
      if (attributes.length === limits.attributes)
        throw overLimit(cursor.place, `${limits.attributes} attributes`);
      attributes.push({ name, form, constant: form === FORM.implicit_const ? cursor.sleb() : undefined });
    }
  }
  sections.budget.spend(cursor.at - offset, cursor.place);
  return table;
}

/** Returns a function from an offset to the table there. After LTO, all units share one table. */
export function abbreviationTables(sections: DebugSections): (offset: number) => Abbreviations {
  const tables = new Map<number, Abbreviations>();
  return (offset) => {
    const table = tables.get(offset) ?? readAbbreviations(sections, offset);
    tables.set(offset, table);
    return table;
  };
}
