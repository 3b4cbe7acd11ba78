/** Joins modules that import each other's functions by name. A module can come from another thread, or from disk. */

import type { Callee } from "./expression.ts";
import { adapt } from "./features.ts";
import { FunctionBuilder } from "./function.ts";
import { collect, encodeModule, instantiate } from "./module.ts";

/** A shared function that is written only if some module has to define it. */
export interface Routine extends Callee {
  readonly name: string;
  body(): FunctionBuilder;
}

/** A module exports each function that it was made for as this and its position, and routines by their own names. */
const ROOT = "#";

/** Encodes `roots` with the routines that they call, bar those that `isLinked` says can be imported. */
export function link(
  roots: readonly FunctionBuilder[],
  isLinked: (name: string) => boolean = () => false,
): Uint8Array<ArrayBuffer> {
  const { imported, defined } = collect(roots, (callee) => {
    if (callee instanceof FunctionBuilder) return callee;
    return "body" in callee && !isLinked(callee.name ?? "") ? (callee as Routine).body() : undefined;
  });
  const nameOf = (callee: Callee, index: number) =>
    callee instanceof FunctionBuilder ? ROOT + (index - imported.length) : (callee.name ?? "");
  return encodeModule({ imported, defined, nameOf, hasMemory: true });
}

/** One thread's instances. A module is instantiated when one of its functions is first wanted. */
export class Linker {
  /** The module that defines each routine. */
  readonly routines = new Map<string, WebAssembly.Module>();
  readonly #memory: WebAssembly.Memory;
  readonly #external: (name: string) => Callee | undefined;
  readonly #adapters = new Map<string, CallableFunction>();
  readonly #added = new WeakSet<WebAssembly.Module>();
  readonly #instances = new WeakMap<WebAssembly.Module, WebAssembly.Exports>();

  /** `external` gives the functions that are written in JavaScript. */
  constructor(memory: WebAssembly.Memory, external: (name: string) => Callee | undefined) {
    this.#memory = memory;
    this.#external = external;
  }

  /** Compiles one function, with the routines that have not been added. */
  compile(root: FunctionBuilder): WebAssembly.Module {
    return new WebAssembly.Module(link([root], (name) => this.routines.has(name)));
  }

  /** Makes a module's routines available to the modules that are compiled after it. */
  add(module: WebAssembly.Module): void {
    if (this.#added.has(module)) return;
    this.#added.add(module);
    for (const { name } of WebAssembly.Module.exports(module))
      if (!name.startsWith(ROOT)) this.addRoutine(name, module);
  }

  /** The first definition stays, so no module can come to import from one that imports from it. */
  addRoutine(name: string, module: WebAssembly.Module): void {
    if (!this.routines.has(name)) this.routines.set(name, module);
  }

  root(module: WebAssembly.Module, position: number): CallableFunction {
    return this.#exportsOf(module)[ROOT + position] as CallableFunction;
  }

  #exportsOf(module: WebAssembly.Module): WebAssembly.Exports {
    let exports = this.#instances.get(module);
    if (!exports) {
      const imports: Record<string, unknown> = { memory: this.#memory };
      for (const { name } of WebAssembly.Module.imports(module)) imports[name] ??= this.#resolve(name);
      exports = instantiate(module, imports);
      this.#instances.set(module, exports);
    }
    return exports;
  }

  #resolve(name: string): unknown {
    const module = this.routines.get(name);
    if (module) return this.#exportsOf(module)[name];
    const external = this.#external(name);
    if (external && !this.#adapters.has(name)) this.#adapters.set(name, adapt(external));
    return this.#adapters.get(name);
  }
}
