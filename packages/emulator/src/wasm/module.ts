/** Puts functions together as a module. */

import { ByteWriter, sized, unsigned, vector } from "./encoding.ts";
import { type Callee, type Signature, Type } from "./expression.ts";
import type { FunctionBuilder } from "./function.ts";

/** What functions reach besides their callees. The memory is a shared one. */
export interface Environment {
  readonly memory?: WebAssembly.Memory;
  /** V8 keeps a copy of a table in every instance that imports it, so as few as possible should. */
  readonly table?: { readonly functions: WebAssembly.Table; readonly signature: Signature };
}

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const Section = { custom: 0, type: 1, import: 2, function: 3, export: 7, code: 10 } as const;
const FUNCTION_KIND = 0;
const FUNCTION_NAMES = 1;
const NO_SIGNATURE: Signature = { parameters: [], result: Type.none };
const SHARED_MEMORY = [2, 3, 0, ...unsigned(0x10000)];
const FUNCTION_TABLE = [1, 0x70, 0, 0];

function section(id: number, items: readonly (readonly number[])[]): number[] {
  return [id].concat(sized(vector(items)));
}

function functionType({ parameters, result }: Signature): number[] {
  return [0x60].concat(sized(parameters), result === Type.none ? [0] : [1, result]);
}

function text(ascii: string): number[] {
  return sized(ascii.split("").map((letter) => letter.charCodeAt(0)));
}

const importEntry = (name: string, description: readonly number[]) => [0].concat(text(name), description);

export interface ModuleContents {
  readonly imported: readonly Callee[];
  readonly defined: ReadonlyMap<Callee, FunctionBuilder>;
  /** The name that a function is imported or exported by. Imports come from a module with an empty name. */
  nameOf(callee: Callee, index: number): string;
  /** Whether it imports a shared memory, and a table of functions. They are named `memory` and `table`. */
  readonly hasMemory: boolean;
  readonly tableSignature?: Signature | undefined;
}

/** Follows the calls from `roots`. A callee for which `bodyOf` gives nothing is imported. */
export function collect(
  roots: readonly Callee[],
  bodyOf: (callee: Callee) => FunctionBuilder | undefined,
): Pick<ModuleContents, "imported" | "defined"> {
  const all = new Set(roots);
  const imported: Callee[] = [];
  const defined = new Map<Callee, FunctionBuilder>();
  for (const callee of all) {
    const body = bodyOf(callee);
    if (body) defined.set(callee, body);
    else imported.push(callee);
    for (const next of body?.callees ?? []) all.add(next);
  }
  return { imported, defined };
}

export function encodeModule(contents: ModuleContents): Uint8Array<ArrayBuffer> {
  const { imported, defined, nameOf, hasMemory, tableSignature } = contents;
  const own = [...defined.keys()];
  const functions = imported.concat(own);
  const indices = new Map(functions.map((callee, index) => [callee, index]));
  const indexOf = (callee: Callee) => indices.get(callee) as number;

  // Type 0 is the table's, and each function has its own after that.
  const typeOf = (callee: Callee) => unsigned(indexOf(callee) + 1);
  const imports = imported.map((callee, index) =>
    importEntry(nameOf(callee, index), [FUNCTION_KIND].concat(typeOf(callee))),
  );
  if (hasMemory) imports.push(importEntry("memory", SHARED_MEMORY));
  if (tableSignature) imports.push(importEntry("table", FUNCTION_TABLE));
  const exportEntry = (callee: Callee) =>
    text(nameOf(callee, indexOf(callee))).concat(FUNCTION_KIND, unsigned(indexOf(callee)));
  const bodies = new ByteWriter();
  bodies.unsigned(own.length);
  for (const builder of defined.values()) bodies.sized(builder.finish(indexOf));

  const bytes = new ByteWriter();
  bytes.bytes(HEADER);
  bytes.bytes(section(Section.type, [tableSignature ?? NO_SIGNATURE, ...functions].map(functionType)));
  bytes.bytes(section(Section.import, imports));
  bytes.bytes(section(Section.function, own.map(typeOf)));
  bytes.bytes(section(Section.export, own.map(exportEntry)));
  bytes.byte(Section.code);
  bytes.sized(bodies.written());
  // Profilers show these names.
  const names = [...defined].map(([callee, { name }]) => unsigned(indexOf(callee)).concat(text(name)));
  bytes.bytes([Section.custom, ...sized(text("name").concat(section(FUNCTION_NAMES, names)))]);
  return bytes.written();
}

export function instantiate(
  module: WebAssembly.Module,
  imports: Record<string, unknown>,
): WebAssembly.Exports {
  return new WebAssembly.Instance(module, { "": imports as WebAssembly.ModuleImports }).exports;
}

/**
 * Compiles a function, along with those of its callees that have not been compiled yet: a module costs more than a
 * small function does.
 */
export function compile(main: FunctionBuilder, { memory, table }: Environment = {}): CallableFunction {
  const { imported, defined } = collect([main], (callee) =>
    callee.implementation ? undefined : (callee as FunctionBuilder),
  );
  const nameOf = ({ name = "" }: Callee, index: number) => `${name} ${index}`;
  const bytes = encodeModule({
    imported,
    defined,
    nameOf,
    hasMemory: !!memory,
    tableSignature: table?.signature,
  });
  const exports = instantiate(new WebAssembly.Module(bytes), {
    memory,
    table: table?.functions,
    ...Object.fromEntries(imported.map((callee, index) => [nameOf(callee, index), callee.implementation])),
  });
  [...defined.values()].forEach((builder, position) => {
    builder.implementation = exports[nameOf(builder, imported.length + position)] as CallableFunction;
  });
  return main.implementation as CallableFunction;
}
