// The addresses that an entry covers (DWARF 5, section 2.17).
import { corrupt } from "../error.ts";
import { type Range, unlessDiscarded } from "./address-map.ts";
import { AT, FORM, RLE } from "./constants.ts";
import type { Cursor } from "./cursor.ts";
import { isAddressIndex, type Value } from "./forms.ts";
import type { Entry, Unit } from "./unit.ts";

/** Before DWARF 5, a list is pairs of offsets. A pair that starts with all ones sets their base. */
function* readPairs(unit: Unit, cursor: Cursor, base: number): Generator<Range> {
  const { addressSize } = unit.encoding;
  for (;;) {
    const start = cursor.uint(addressSize);
    const end = cursor.uint(addressSize);
    if (start === 0 && end === 0) return;
    if (start >= 256 ** addressSize - 1) base = unlessDiscarded(end);
    else yield { start: base + start, end: base + end };
  }
}

function* readRangeList(unit: Unit, cursor: Cursor, base: number): Generator<Range> {
  const direct = () => unlessDiscarded(cursor.uint(unit.encoding.addressSize));
  const indexed = () => unlessDiscarded(unit.indexedAddress(cursor.uleb()));
  const withLength = (start: number) => ({ start, end: start + cursor.uleb() });

  for (let kind = cursor.u8(); kind !== RLE.end_of_list; kind = cursor.u8()) {
    if (kind === RLE.base_addressx) base = indexed();
    else if (kind === RLE.base_address) base = direct();
    else if (kind === RLE.offset_pair) yield { start: base + cursor.uleb(), end: base + cursor.uleb() };
    else if (kind === RLE.startx_endx) yield { start: indexed(), end: indexed() };
    else if (kind === RLE.start_end) yield { start: direct(), end: direct() };
    else if (kind === RLE.startx_length) yield withLength(indexed());
    else if (kind === RLE.start_length) yield withLength(direct());
    else throw corrupt(cursor.place, `has an entry of the unknown kind ${kind}`);
  }
}

function openList(unit: Unit, { form, raw }: Value): Cursor {
  const { sections, encoding } = unit;
  if (encoding.version < 5) return sections.open(".debug_ranges", raw);
  if (form !== FORM.rnglistx) return sections.open(".debug_rnglists", raw);
  const table = unit.base(AT.rnglists_base);
  const slot = sections.open(".debug_rnglists", table + raw * encoding.offsetSize);
  return slot.moveTo(table + slot.uint(encoding.offsetSize));
}

function listedRanges(unit: Unit, list: Value): Range[] {
  const cursor = openList(unit, list);
  const { at: start, place } = cursor;
  const unitStart = unit.root.get(AT.low_pc);
  const read = unit.encoding.version < 5 ? readPairs : readRangeList;
  const ranges = [...read(unit, cursor, unitStart ? unit.address(unitStart) : 0)];
  unit.sections.budget.spend(cursor.at - start, place);
  return ranges;
}

export function rangesOf(unit: Unit, entry: Entry): Range[] {
  const list = entry.get(AT.ranges);
  if (list) return listedRanges(unit, list);
  const low = entry.get(AT.low_pc);
  const high = entry.get(AT.high_pc);
  if (!low || !high) return [];
  const start = unlessDiscarded(unit.address(low));
  const isAddress = high.form === FORM.addr || isAddressIndex(high.form);
  return [{ start, end: isAddress ? unit.address(high) : start + high.raw }];
}
