import type { Header } from "./header.ts";
import { bindType } from "./types.ts";

export function banner(source: string): string {
  return `// Generated from the facts in ${source} by \`pnpm generate\`. Do not edit.\n`;
}

export function emitEnum(header: Header, name: string): string {
  const members = [...declared(header.enums, name)].map(([member, value]) => `  ${member}: ${value},\n`);
  return `export const ${name} = {\n${members.join("")}} as const;\n`;
}

/** Emits `Functions`, their TypeScript face, and `signatures`, what koffi needs to bind each. */
export function emitFunctions(header: Header, names: readonly string[]): string {
  const methods: string[] = [];
  const signatures: string[] = [];
  for (const name of names) {
    const symbol = exportedSymbol(header, name);
    const prototype = declared(header.functions, symbol);
    const result = bindType(header, prototype.result);
    const parameters = prototype.parameters.map(({ name, type }) => ({ name, ...bindType(header, type) }));
    const typed = parameters.map((parameter) => `${parameter.name}: ${parameter.typescript}`);
    const koffiTypes = parameters.map((parameter) => `"${parameter.koffi}"`);
    methods.push(`  ${name}(${typed.join(", ")}): ${result.typescript};\n`);
    signatures.push(`  ${name}: ["${symbol}", "${result.koffi}", [${koffiTypes.join(", ")}]],\n`);
  }
  return [
    "/** An address, a typed array whose bytes the call may use, or NULL. */",
    "export type Pointer = bigint | ArrayBufferView | null;\n",
    `export interface Functions {\n${methods.join("")}}\n`,
    "/** The exported symbol, the result type and the parameter types. */",
    `export const signatures = {\n${signatures.join("")}} as const;\n`,
  ].join("\n");
}

/** Headers version a function with a macro: `cuMemAlloc` stands for `cuMemAlloc_v2`. */
function exportedSymbol(header: Header, name: string): string {
  return header.macros.get(name)?.match(/(\w+)\)*$/)?.[1] ?? name;
}

export function declared<T>(declarations: Map<string, T>, name: string): T {
  const found = declarations.get(name);
  if (found === undefined) throw new Error(`the header does not declare ${name}`);
  return found;
}
