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

/** Imports come from a module with an empty name. They and the exports are named by their position. */
const importEntry = (description: readonly number[], position: number) =>
  [0].concat(text(String(position)), description);
const exportEntry = (index: number, position: number) =>
  text(String(position)).concat(FUNCTION_KIND, unsigned(index));

/**
 * Compiles a function, along with those of its callees that have not been compiled yet: a module costs more than a
 * small function does. Profilers show each one's name.
 */
export function compile(main: FunctionBuilder, { memory, table }: Environment = {}): CallableFunction {
  const all = new Set<Callee>([main]);
  for (const callee of all) {
    if (!callee.implementation) for (const next of (callee as FunctionBuilder).callees) all.add(next);
  }
  const imported = [...all].filter((callee) => callee.implementation);
  const defined = [...all].filter((callee) => !callee.implementation) as FunctionBuilder[];
  const functions = imported.concat(defined);
  const indexOf = (callee: Callee) => functions.indexOf(callee);

  // Type 0 is the table's, and each function has its own after that.
  const typeOf = (callee: Callee) => unsigned(indexOf(callee) + 1);
  const imports = imported.map((callee) => [FUNCTION_KIND].concat(typeOf(callee)));
  const values: unknown[] = imported.map((callee) => callee.implementation);
  if (memory) {
    imports.push(SHARED_MEMORY);
    values.push(memory);
  }
  if (table) {
    imports.push(FUNCTION_TABLE);
    values.push(table.functions);
  }
  const bodies = new ByteWriter();
  bodies.unsigned(defined.length);
  for (const builder of defined) bodies.sized(builder.finish(indexOf));
  const names = section(
    FUNCTION_NAMES,
    defined.map((builder) => unsigned(indexOf(builder)).concat(text(builder.name))),
  );

  const bytes = new ByteWriter();
  bytes.bytes(HEADER);
  bytes.bytes(section(Section.type, [table?.signature ?? main, ...functions].map(functionType)));
  bytes.bytes(section(Section.import, imports.map(importEntry)));
  bytes.bytes(section(Section.function, defined.map(typeOf)));
  bytes.bytes(section(Section.export, defined.map(indexOf).map(exportEntry)));
  bytes.byte(Section.code);
  bytes.sized(bodies.written());
  bytes.bytes([Section.custom, ...sized(text("name").concat(names))]);

  const module = new WebAssembly.Module(bytes.written());
  const { exports } = new WebAssembly.Instance(module, {
    "": values as unknown as WebAssembly.ModuleImports,
  });
  defined.forEach((builder, position) => {
    builder.implementation = exports[position] as CallableFunction;
  });
  return main.implementation as CallableFunction;
}
