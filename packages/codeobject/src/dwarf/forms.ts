// How the value of an attribute is encoded (DWARF 5, section 7.5.6).
import { hex, unsupported } from "../error.ts";
import { FORM } from "./constants.ts";
import type { Cursor } from "./cursor.ts";

/** The sizes that a unit or a line table chooses for itself. */
export interface Encoding {
  readonly version: number;
  readonly offsetSize: number;
  readonly addressSize: number;
}

/** An attribute's value as it is stored. Its form says whether that is a constant, an offset or an index. */
export interface Value {
  readonly form: number;
  readonly raw: number;
}

/** Reads one value. For a block, or a string that is stored in place, it returns where that starts. */
export function readForm(cursor: Cursor, form: number, encoding: Encoding): number {
  switch (form) {
    case FORM.flag_present:
    case FORM.implicit_const:
      return 1;
    case FORM.data1:
    case FORM.flag:
    case FORM.ref1:
    case FORM.strx1:
    case FORM.addrx1:
      return cursor.u8();
    case FORM.data2:
    case FORM.ref2:
    case FORM.strx2:
    case FORM.addrx2:
      return cursor.uint(2);
    case FORM.strx3:
    case FORM.addrx3:
      return cursor.uint(3);
    case FORM.data4:
    case FORM.ref4:
    case FORM.strx4:
    case FORM.addrx4:
      return cursor.uint(4);
    case FORM.data8:
    case FORM.ref8:
    case FORM.ref_sig8:
      return cursor.uint(8);
    case FORM.udata:
    case FORM.ref_udata:
    case FORM.strx:
    case FORM.addrx:
    case FORM.loclistx:
    case FORM.rnglistx:
      return cursor.uleb();
    case FORM.sdata:
      return cursor.sleb();
    case FORM.addr:
      return cursor.uint(encoding.addressSize);
    case FORM.ref_addr:
      return cursor.uint(encoding.version === 2 ? encoding.addressSize : encoding.offsetSize);
    case FORM.strp:
    case FORM.line_strp:
    case FORM.sec_offset:
      return cursor.uint(encoding.offsetSize);
    case FORM.string:
      return cursor.skipString();
    case FORM.data16:
      return cursor.skip(16);
    case FORM.block1:
      return cursor.skip(cursor.u8());
    case FORM.block2:
      return cursor.skip(cursor.uint(2));
    case FORM.block4:
      return cursor.skip(cursor.uint(4));
    case FORM.block:
    case FORM.exprloc:
      return cursor.skip(cursor.uleb());
    default:
      throw unsupported(cursor.place, `DWARF form ${hex(form)}`);
  }
}

export const isStringIndex = (form: number): boolean =>
  form === FORM.strx || (form >= FORM.strx1 && form <= FORM.strx4);

export const isAddressIndex = (form: number): boolean =>
  form === FORM.addrx || (form >= FORM.addrx1 && form <= FORM.addrx4);

/** Units and line tables of every version from 2 to 5 are read. */
export function readVersion(cursor: Cursor): number {
  const { place } = cursor;
  const version = cursor.uint(2);
  if (version < 2 || version > 5) throw unsupported(place, `DWARF version ${version}`);
  return version;
}
