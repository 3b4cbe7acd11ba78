import { overLimit } from "../error.ts";
import { Budget, limits } from "../limits.ts";
import type { Reader } from "../reader.ts";

/** Parses each `entrySize` bytes of `table`. `parse` is given the table in memory and the entry's offset. */
export function readTable<Entry>(
  table: Reader,
  entrySize: number,
  field: string,
  parse: (entries: Reader, at: number, index: number) => Entry,
): Entry[] {
  const length = Math.floor(table.size / entrySize);
  if (length > limits.tableEntries) throw overLimit(table.place(0, field), `${limits.tableEntries} entries`);
  const entries = table.load(0, table.size, field);
  return Array.from({ length }, (_, index) => parse(entries, index * entrySize, index));
}

/** Linkers let names share their tails, but no honest table yields this many times its own size. */
const MAX_REUSE = 32;

/** Returns a function from an offset in a string table to the name there. */
export function stringTable(table: Reader, field: string): (offset: number) => string {
  const strings = table.load(0, table.size, field);
  const names = new Map([[0, ""]]);
  const budget = new Budget(table.size * MAX_REUSE + limits.nameBytes, "bytes of names for its table");
  return (offset) => {
    let name = names.get(offset);
    if (name === undefined) {
      name = strings.cString(offset, field);
      names.set(offset, name);
    }
    budget.spend(name.length, strings.place(offset, field));
    return name;
  };
}
