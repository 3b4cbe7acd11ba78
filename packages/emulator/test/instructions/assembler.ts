/** Just enough of an assembler to keep hexadecimal out of the tests. */
import { ENCODINGS } from "../../src/isa/encodings.ts";
import { canonicalName } from "../../src/isa/names.ts";
import { findOpcode, TABLES } from "../../src/isa/opcodes.ts";

export const v = (register) => 256 + register;
export const number = (value) => (value < 0 ? 192 - value : 128 + value);
export const VCC = 106;
export const EXEC = 126;
export const LITERAL = 255;

const catalogs = new Map();

/** Each opcode of a generation, with its encoding and canonical name. */
export function catalog(generation) {
  if (!catalogs.has(generation)) {
    const entries = ENCODINGS[generation].flatMap((encoding) =>
      Array.from(TABLES[generation][encoding.name].matchAll(/^\d+/gm), Number).map((op) => {
        const opcode = findOpcode(generation, encoding.name, op);
        return { ...opcode, encoding, op, name: canonicalName(opcode.mnemonic) };
      }),
    );
    catalogs.set(generation, entries);
  }
  return catalogs.get(generation);
}

/** `name` is LLVM's mnemonic, or the canonical name of an instruction that is only renamed. */
export function lookUp(generation, name, fields = []) {
  const isPlain = ({ mnemonic }) =>
    !/cmpx|_d16|dual|k_|(mac|dot\dc|dot2acc)_|legacy_.16|accvgpr|^v_s_/.test(mnemonic);
  const fitting = catalog(generation).filter(({ encoding }) =>
    fields.every((field) => field in encoding.fields),
  );
  return (
    fitting.find((entry) => entry.mnemonic === name) ??
    fitting.find((entry) => entry.name === name && isPlain(entry))
  );
}

/** Uses the first encoding that has all the given fields. `trailer` is a literal, or an SDWA or DPP dword. */
export function assemble(generation, name, { trailer, ...values } = {}) {
  const entry = lookUp(generation, name, Object.keys(values));
  if (!entry) throw new Error(`${generation} has no ${name} with ${Object.keys(values)}`);
  const { match, dwords, fields } = entry.encoding;
  let bits = BigInt(match >>> 0);
  for (const [field, value] of Object.entries({ ...values, op: entry.op })) {
    const [high, low] = fields[field];
    bits |= BigInt.asUintN(high - low + 1, BigInt(value)) << BigInt(low);
  }
  const words = Array.from({ length: dwords }, (_, dword) =>
    Number(BigInt.asUintN(32, bits >> BigInt(32 * dword))),
  );
  return trailer === undefined ? words : [...words, trailer];
}
