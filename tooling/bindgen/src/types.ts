import type { Header } from "./header.ts";

/** How one C type crosses the boundary. */
export interface BoundType {
  readonly koffi: string;
  readonly typescript: string;
}

const NARROW = ["int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t", "float", "double"];
const WIDE = ["int64_t", "uint64_t"];
const FIXED_WIDTH_NAMES: Record<string, string> = {
  char: "int8_t",
  "unsigned char": "uint8_t",
  short: "int16_t",
  "unsigned short": "uint16_t",
  int: "int32_t",
  "unsigned int": "uint32_t",
  long: "int64_t",
  "long long": "int64_t",
  "unsigned long": "uint64_t",
  "unsigned long long": "uint64_t",
};

/** Every pointer but a C string is untyped: results come back through typed arrays, which is fastest. */
export function bindType(header: Header, spelling: string): BoundType {
  if (spelling === "const char *") return { koffi: spelling, typescript: "string | null" };
  if (spelling.includes("*")) return { koffi: "void *", typescript: "Pointer" };

  const unqualified = spelling.replace(/\b(const|volatile) /g, "");
  const name = FIXED_WIDTH_NAMES[unqualified] ?? unqualified;
  if (name === "void") return { koffi: name, typescript: "void" };
  if (name === "bool") return { koffi: name, typescript: "boolean" };
  if (NARROW.includes(name)) return { koffi: name, typescript: "number" };
  if (WIDE.includes(name)) return { koffi: name, typescript: "bigint | number" };
  if (header.enums.has(name)) return { koffi: "int32_t", typescript: "number" };

  // A struct with one field is passed as that field would be.
  const fields = header.structs.get(name);
  const underlying = fields?.length === 1 ? fields[0]?.type : header.typedefs.get(name);
  if (underlying === undefined) throw new Error(`cannot bind the C type "${spelling}"`);
  return bindType(header, underlying);
}
