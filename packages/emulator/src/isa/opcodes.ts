/** Reads each generation's table of opcodes. */
import type { EncodingName, FieldName } from "./encodings.ts";
import gfx10 from "./generated/gfx10.3.ts";
import gfx11 from "./generated/gfx11.ts";
import gfx12 from "./generated/gfx12.ts";
import gfx90a from "./generated/gfx90a.ts";
import gfx900 from "./generated/gfx900.ts";
import gfx906 from "./generated/gfx906.ts";
import gfx908 from "./generated/gfx908.ts";
import gfx942 from "./generated/gfx942.ts";
import gfx950 from "./generated/gfx950.ts";
import type { Form, OperandType } from "./instruction.ts";
import { type Operation, operationNamed } from "./operation.ts";
import type { Generation } from "./targets.ts";

/** One operand of an opcode: where it is encoded, and what it holds. */
export interface OperandField {
  readonly field: FieldName | "vcc" | "literal";
  /** The register file, where it is not the one that the field usually names. */
  readonly file: "s" | "a" | undefined;
  readonly type: OperandType;
  /** A mask's width follows the wave size instead. */
  readonly dwords: number;
}

export interface Opcode {
  readonly mnemonic: string;
  readonly operation: Operation;
  readonly form: Form;
  readonly operands: readonly OperandField[];
}

/** A generation's rows for each encoding, and then those of the generations that it is written as a change to. */
export type OpcodeTables = readonly Readonly<Record<string, string>>[];

// The tables stay text, and a row is parsed when it is first needed: a program uses a few hundred of 7,000.
const TABLES: Readonly<Record<Generation, OpcodeTables>> = {
  gfx900,
  gfx906,
  gfx908,
  gfx90a,
  gfx942,
  gfx950,
  "gfx10.3": gfx10,
  gfx11,
  gfx12,
};

/** In place of a mnemonic, this takes away an opcode that a later table has. */
export const NO_OPCODE = "-";

function findRow(generation: Generation, encoding: EncodingName, number: number): string | undefined {
  for (const { [encoding]: table = "" } of TABLES[generation]) {
    const start = table.indexOf(`\n${number} `) + 1;
    if (start === 0) continue;
    const row = table.slice(start, table.indexOf("\n", start));
    return row === `${number} ${NO_OPCODE}` ? undefined : row;
  }
  return undefined;
}

function parseOperand(text: string): OperandField {
  const [place = "", type = ""] = text.split(":");
  const [field, file] = place.split(".") as [OperandField["field"], OperandField["file"]];
  const bits = type === "pk_b32" ? 64 : Number(type.slice(1)) || 32;
  return { field, file, type: (bits > 64 ? "b32" : type) as OperandType, dwords: Math.ceil(bits / 32) };
}

function parseRow(row: string): Opcode {
  const [, mnemonic = "", ...words] = row.split(" ");
  const form: Record<string, true> = {};
  const operands: OperandField[] = [];
  let name = mnemonic;
  for (const word of words) {
    if (word[0] === "=") name = word.slice(1);
    else if (word[0] === "+") form[word.slice(1)] = true;
    else operands.push(parseOperand(word));
  }
  return { mnemonic, operation: operationNamed(name), form, operands };
}

/** The opcode numbers that a generation has in an encoding, in ascending order. */
export function opcodeNumbers(generation: Generation, encoding: EncodingName): number[] {
  const listed = TABLES[generation].flatMap((tables) => tables[encoding]?.match(/^\d+/gm) ?? []).map(Number);
  return [...new Set(listed)].filter((number) => findRow(generation, encoding, number)).sort((a, b) => a - b);
}

const parsedRows = new Map<string, Opcode>();

export function findOpcode(
  generation: Generation,
  encoding: EncodingName,
  number: number,
): Opcode | undefined {
  const key = `${generation} ${encoding} ${number}`;
  const parsed = parsedRows.get(key);
  if (parsed) return parsed;
  const row = findRow(generation, encoding, number);
  if (!row) return undefined;
  const opcode = parseRow(row);
  parsedRows.set(key, opcode);
  return opcode;
}
