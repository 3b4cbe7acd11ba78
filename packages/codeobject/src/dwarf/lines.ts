// A compile unit's line table, which is a program that yields a row for each change of place (DWARF 5, section 6.2).
import { corrupt } from "../error.ts";
import { AddressMap, lastAtOrBelow, unlessDiscarded } from "./address-map.ts";
import { LNE, LNS } from "./constants.ts";
import type { Cursor } from "./cursor.ts";
import { readFiles } from "./files.ts";
import { readVersion } from "./forms.ts";
import type { Unit } from "./unit.ts";

export interface SourcePlace {
  /** The file's path, joined to the directory in which it was compiled. */
  readonly file: string | undefined;
  /** Counts from 1. It is 0 where the compiler could not say. */
  readonly line: number;
  /** Counts from 1. It is 0 where the compiler could not say. */
  readonly column: number;
}

interface Header {
  readonly instructionLength: number;
  readonly lineBase: number;
  readonly lineRange: number;
  readonly opcodeBase: number;
  /** How many operands each standard opcode has, from opcode 1 on. */
  readonly operandCounts: readonly number[];
}

/** The rows for one stretch of code, as a list for each column. The last row marks its end. */
interface Sequence {
  readonly addresses: number[];
  readonly files: number[];
  readonly lines: number[];
  readonly columns: number[];
}

const LAST_OPCODE = 255;

function readHeader(cursor: Cursor, version: number): Header {
  const instructionLength = cursor.u8();
  // Neither maximum_operations_per_instruction, which DWARF 4 added, nor default_is_stmt affects a lookup.
  cursor.skip(version >= 4 ? 2 : 1);
  const lineBase = (cursor.u8() << 24) >> 24;
  const lineRange = cursor.u8();
  if (lineRange === 0) throw corrupt(cursor.place, "has a line_range of 0");
  const opcodeBase = cursor.u8();
  const operandCounts = Array.from({ length: opcodeBase - 1 }, () => cursor.u8());
  return { instructionLength, lineBase, lineRange, opcodeBase, operandCounts };
}

function readSequence(program: Cursor, header: Header): Sequence {
  const { instructionLength, lineBase, lineRange, opcodeBase, operandCounts } = header;
  const rows: Sequence = { addresses: [], files: [], lines: [], columns: [] };
  let address = 0;
  let file = 1;
  let line = 1;
  let column = 0;
  const advanceOf = (opcode: number) => Math.floor((opcode - opcodeBase) / lineRange) * instructionLength;
  function addRow(): void {
    rows.addresses.push(address);
    rows.files.push(file);
    rows.lines.push(line);
    rows.columns.push(column);
  }

  for (;;) {
    const opcode = program.u8();
    if (opcode >= opcodeBase) {
      address += advanceOf(opcode);
      line += lineBase + ((opcode - opcodeBase) % lineRange);
      addRow();
    } else if (opcode === LNS.extended) {
      const operation = program.take(program.uleb());
      const extended = operation.u8();
      if (extended === LNE.end_sequence) break;
      if (extended === LNE.set_address) address = unlessDiscarded(operation.uint(operation.left));
    } else if (opcode === LNS.copy) addRow();
    else if (opcode === LNS.advance_pc) address += program.uleb() * instructionLength;
    else if (opcode === LNS.const_add_pc) address += advanceOf(LAST_OPCODE);
    else if (opcode === LNS.fixed_advance_pc) address += program.uint(2);
    else if (opcode === LNS.advance_line) line += program.sleb();
    else if (opcode === LNS.set_file) file = program.uleb();
    else if (opcode === LNS.set_column) column = program.uleb();
    else for (let left = operandCounts[opcode - 1] as number; left > 0; left--) program.uleb();
  }
  addRow();
  return rows;
}

export class LineTable {
  /** The path of the file with a number. Inlined calls name their files by these numbers too. */
  readonly pathOf: (file: number) => string | undefined;
  readonly #sequences: Sequence[] = [];
  readonly #sequenceAt: AddressMap<Sequence>;

  constructor(unit: Unit, offset: number) {
    const { body: program, offsetSize } = unit.sections.open(".debug_line", offset).takeUnit();
    const version = readVersion(program);
    // DWARF 5 repeats the sizes of an address and of a segment selector here.
    if (version >= 5) program.skip(2);
    const fields = program.take(program.uint(offsetSize));
    const header = readHeader(fields, version);
    this.pathOf = readFiles(unit, fields, { ...unit.encoding, version, offsetSize });

    while (program.left > 0) this.#sequences.push(readSequence(program, header));
    this.#sequenceAt = new AddressMap(this.#sequences, ({ addresses }) => [
      { start: addresses[0] as number, end: addresses.at(-1) as number },
    ]);
  }

  /** The address of each row, bar those that end a sequence or describe discarded code. */
  starts(): number[] {
    return this.#sequences.flatMap(({ addresses }) => addresses.slice(0, -1)).filter(Number.isFinite);
  }

  at(address: number): SourcePlace | undefined {
    const sequence = this.#sequenceAt.get(address);
    if (!sequence) return undefined;
    const row = lastAtOrBelow(sequence.addresses, address);
    const { files, lines, columns } = sequence;
    return {
      file: this.pathOf(files[row] as number),
      line: lines[row] as number,
      column: columns[row] as number,
    };
  }
}
