import type { EncodingName, FieldName } from "./encodings.ts";
import gfx10 from "./generated/gfx10.3.ts";
import gfx11 from "./generated/gfx11.ts";
import gfx12 from "./generated/gfx12.ts";
import gfx90a from "./generated/gfx90a.ts";
import gfx942 from "./generated/gfx942.ts";
import type { OperandType } from "./instruction.ts";
import type { Generation } from "./targets.ts";

/** One operand of an opcode: where it is encoded, and what it holds. */
export interface Slot {
  readonly field: FieldName | "vcc" | "literal";
  /** The register file, where it is not the one that the field usually names. */
  readonly file: "s" | "a" | undefined;
  readonly type: OperandType;
  /** A mask's width follows the wave size instead. */
  readonly dwords: number;
}

export interface Opcode {
  readonly mnemonic: string;
  readonly slots: readonly Slot[];
}

// The tables stay text, and a row is parsed when it is first needed: a program uses a few hundred of 7,000.
export const TABLES = { gfx90a, gfx942, "gfx10.3": gfx10, gfx11, gfx12 } satisfies Record<
  Generation,
  unknown
>;

function parseSlot(text: string): Slot {
  const [place = "", type = ""] = text.split(":");
  const [field, file] = place.split(".") as [Slot["field"], Slot["file"]];
  const bits = type === "pk_b32" ? 64 : Number(type.slice(1)) || 32;
  return { field, file, type: (bits > 64 ? "b32" : type) as OperandType, dwords: Math.ceil(bits / 32) };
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
  const [, mnemonic = "", ...slots] = table.slice(start, table.indexOf("\n", start)).split(" ");
  const opcode = { mnemonic, slots: slots.map(parseSlot) };
  parsedRows.set(key, opcode);
  return opcode;
}
