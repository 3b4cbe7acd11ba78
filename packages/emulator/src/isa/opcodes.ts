/** Reads each generation's table of opcodes. */
import type { EncodingName, FieldName } from "./encodings.ts";
import gfx10 from "./generated/gfx10.3.ts";
import gfx11 from "./generated/gfx11.ts";
import gfx12 from "./generated/gfx12.ts";
import gfx90a from "./generated/gfx90a.ts";
import gfx942 from "./generated/gfx942.ts";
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

// The tables stay text, and a row is parsed when it is first needed: a program uses a few hundred of 7,000.
export const TABLES = { gfx90a, gfx942, "gfx10.3": gfx10, gfx11, gfx12 } satisfies Record<
  Generation,
  unknown
>;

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

const parsedRows = new Map<string, Opcode>();

export function findOpcode(
  generation: Generation,
  encoding: EncodingName,
  number: number,
): Opcode | undefined {
  const key = `${generation} ${encoding} ${number}`;
  const parsed = parsedRows.get(key);
  if (parsed) return parsed;
  const table = TABLES[generation][encoding] ?? "";
  const start = table.indexOf(`\n${number} `) + 1;
  if (start === 0) return undefined;
  const opcode = parseRow(table.slice(start, table.indexOf("\n", start)));
  parsedRows.set(key, opcode);
  return opcode;
}
