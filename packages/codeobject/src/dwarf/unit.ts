// A compile unit in `.debug_info`: its tree of entries, and what their attributes refer to.
import { corrupt } from "../error.ts";
import { type Abbreviation, type Abbreviations, abbreviationTables } from "./abbreviations.ts";
import { AT, FORM, UT } from "./constants.ts";
import type { Cursor } from "./cursor.ts";
import { type Encoding, isAddressIndex, isStringIndex, readForm, readVersion, type Value } from "./forms.ts";
import type { DebugSections } from "./sections.ts";

/** The attributes of one debugging information entry, by their `AT` codes. */
export type Entry = ReadonlyMap<number, Value>;

const SPLIT_UNIT_ID_SIZE = 8;

export class Unit {
  readonly sections: DebugSections;
  readonly encoding: Encoding;
  /** Where the unit's header starts, which its own references count from. */
  readonly start: number;
  /** The first entry, which describes the unit itself. */
  readonly root: Entry;
  readonly #entries: Cursor;
  readonly #abbreviations: Abbreviations;

  constructor(
    sections: DebugSections,
    start: number,
    encoding: Encoding,
    entries: Cursor,
    abbreviations: Abbreviations,
  ) {
    this.sections = sections;
    this.start = start;
    this.encoding = encoding;
    this.#entries = entries;
    this.#abbreviations = abbreviations;
    this.root = this.entryAt(entries.at);
  }

  entryAt(offset: number): Entry {
    const cursor = this.#entries.moveTo(offset);
    const entry = new Map<number, Value>();
    for (const { name, form, constant } of this.#abbreviationAt(cursor)?.attributes ?? []) {
      entry.set(name, { form, raw: constant ?? readForm(cursor, form, this.encoding) });
    }
    return entry;
  }

  /** Visits every entry in file order, without keeping its attributes. The root has depth 0. */
  walk(visit: (abbreviation: Abbreviation, offset: number, depth: number) => void): void {
    const cursor = this.#entries.moveTo(this.#entries.at);
    let depth = 0;
    do {
      const offset = cursor.at;
      const abbreviation = this.#abbreviationAt(cursor);
      if (abbreviation) {
        visit(abbreviation, offset, depth);
        for (const { form } of abbreviation.attributes) readForm(cursor, form, this.encoding);
        if (abbreviation.hasChildren) depth++;
      } else {
        depth--;
      }
    } while (depth > 0);
  }

  /** `holder` is the section that the value was read from, which holds the text if it is stored in place. */
  string({ form, raw }: Value, holder: ".debug_info" | ".debug_line" = ".debug_info"): string {
    const { sections, encoding } = this;
    if (form === FORM.string) return sections.open(holder, raw).string();
    if (form === FORM.line_strp) return sections.open(".debug_line_str", raw).string();
    if (form === FORM.strp) return sections.open(".debug_str", raw).string();
    if (!isStringIndex(form)) throw corrupt(this.#entries.place, "has a name that is not a string");
    const slot = this.base(AT.str_offsets_base) + raw * encoding.offsetSize;
    const offset = sections.open(".debug_str_offsets", slot).uint(encoding.offsetSize);
    return sections.open(".debug_str", offset).string();
  }

  address({ form, raw }: Value): number {
    return isAddressIndex(form) ? this.indexedAddress(raw) : raw;
  }

  indexedAddress(index: number): number {
    const { addressSize } = this.encoding;
    return this.sections.open(".debug_addr", this.base(AT.addr_base) + index * addressSize).uint(addressSize);
  }

  /** The offset in `.debug_info` of the entry that a value refers to, which may be in another unit. */
  reference({ form, raw }: Value): number {
    return form === FORM.ref_addr ? raw : this.start + raw;
  }

  /** Where this unit's part of a shared table starts. */
  base(attribute: number): number {
    const base = this.root.get(attribute);
    if (!base) throw corrupt(this.#entries.place, "uses a table without giving its base");
    return base.raw;
  }

  /** Code 0 has no abbreviation: it ends a list of children. */
  #abbreviationAt(cursor: Cursor): Abbreviation | undefined {
    const code = cursor.uleb();
    const abbreviation = this.#abbreviations.get(code);
    if (code !== 0 && !abbreviation) throw corrupt(cursor.place, `uses the undefined abbreviation ${code}`);
    return abbreviation;
  }
}

/** The units that describe code, in file order. Only the header and the root of each are read. */
export function readUnits(sections: DebugSections): Unit[] {
  const abbreviationsAt = abbreviationTables(sections);
  const units: Unit[] = [];
  for (const cursor = sections.open(".debug_info", 0); cursor.left > 0; ) {
    const start = cursor.at;
    const { body, offsetSize } = cursor.takeUnit();
    const version = readVersion(body);
    const { type, addressSize, abbreviations } =
      version === 5
        ? { type: body.u8(), addressSize: body.u8(), abbreviations: body.uint(offsetSize) }
        : { type: UT.compile, abbreviations: body.uint(offsetSize), addressSize: body.u8() };
    if (addressSize !== 4 && addressSize !== 8)
      throw corrupt(body.place, `has addresses of ${addressSize} bytes`);
    if (type === UT.skeleton) body.skip(SPLIT_UNIT_ID_SIZE);
    else if (type !== UT.compile) continue;
    const encoding = { version, offsetSize, addressSize };
    units.push(new Unit(sections, start, encoding, body, abbreviationsAt(abbreviations)));
  }
  return units;
}
