import { CannotDemangle } from "./cursor.ts";
import { Parser } from "./parser.ts";
import { State } from "./state.ts";
import { print } from "./tree.ts";

export interface DemangleOptions {
  /** Set to false to leave out a function's return type and parameters. */
  readonly signature?: boolean;
}

const MAX_MANGLED_LENGTH = 2 ** 16;

/** With `-rdc`, nvcc puts a counted tag for the source file before each name of internal linkage. */
function withoutFileTag(name: string): string {
  const tag = /^__nv_static_(\d+)_/.exec(name);
  return (tag && name.slice(tag[0].length + Number(tag[1]) + 1)) || name;
}

/**
 * Turns a C++ symbol into its declaration, spelled as `llvm-cxxfilt` does.
 * Any other name, or one that it cannot follow, comes back as it is.
 */
export function demangle(name: string, { signature = true }: DemangleOptions = {}): string {
  const mangled = withoutFileTag(name);
  if (!mangled.startsWith("_Z") || mangled.length > MAX_MANGLED_LENGTH) return mangled;
  try {
    const state = new State(mangled.slice(2));
    const node = new Parser(state).encoding();
    const suffix = state.rest;
    if (suffix !== "" && !suffix.startsWith(".")) return name;
    if (signature) return print(node, mangled.length) + (suffix && ` (${suffix})`);
    return print(
      typeof node !== "string" && node.kind === "function" ? (node.name ?? node) : node,
      mangled.length,
    );
  } catch (error) {
    if (error instanceof CannotDemangle) return name;
    throw error;
  }
}
