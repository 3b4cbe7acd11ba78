import { ByteWriter, sized, unsigned, vector } from "./encoding.ts";
import { type Callee, type Signature, Type } from "./expression.ts";
import type { FunctionBuilder } from "./function.ts";

/** What a function reaches besides its callees. The memory is a shared one. */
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

/** Imports come from a module with an empty name, and are named by their position. */
function importEntry(description: readonly number[], position: number): number[] {
  return [0].concat(text(String(position)), description);
}

/** Compiles a module that holds just this function. Profilers show its name. */
export function compile(name: string, builder: FunctionBuilder, { memory, table }: Environment = {}): Callee {
  const { signature, callees } = builder;
  const signatures = [signature, table?.signature ?? signature, ...callees];
  const imports = callees.map((_, i) => [FUNCTION_KIND, ...unsigned(i + 2)]);
  const values: unknown[] = callees.map((callee) => callee.implementation);
  if (memory) {
    imports.push(SHARED_MEMORY);
    values.push(memory);
  }
  if (table) {
    imports.push(FUNCTION_TABLE);
    values.push(table.functions);
  }
  const body = builder.finish();
  const codeHeader = [1].concat(unsigned(body.length));
  const bytes = new ByteWriter();
  bytes.bytes(HEADER);
  bytes.bytes(section(Section.type, signatures.map(functionType)));
  bytes.bytes(section(Section.import, imports.map(importEntry)));
  bytes.bytes(section(Section.function, [[0]]));
  bytes.bytes(section(Section.export, [[0, FUNCTION_KIND, ...unsigned(callees.length)]]));
  bytes.bytes([Section.code, ...unsigned(codeHeader.length + body.length), ...codeHeader]);
  bytes.append(body);
  const names = section(FUNCTION_NAMES, [unsigned(callees.length).concat(text(name))]);
  bytes.bytes([Section.custom, ...sized(text("name").concat(names))]);
  const module = new WebAssembly.Module(bytes.written());
  const { exports } = new WebAssembly.Instance(module, {
    "": values as unknown as WebAssembly.ModuleImports,
  });
  return { ...signature, implementation: exports[""] as CallableFunction };
}
