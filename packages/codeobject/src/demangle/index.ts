import { CannotDemangle } from "./cursor.ts";
import { Parser } from "./parser.ts";
import { State } from "./state.ts";
import { print } from "./tree.ts";

/** How much of a name `demangle` gives. */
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

function translate(name: string, signature: boolean): string {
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

/** A library repeats its names for each target, so recent answers are kept. */
const recent = new Map<string, string>();
const MAX_RECENT_CHARACTERS = 2 ** 22;
let recentCharacters = 0;

/**
 * Turns a C++ symbol into its declaration, spelled as `llvm-cxxfilt` does.
 * Any other name, or one that it cannot follow, comes back as it is.
 */
export function demangle(name: string, { signature = true }: DemangleOptions = {}): string {
  if (!signature) return translate(name, false);
  const known = recent.get(name);
  if (known !== undefined) return known;
  if (recentCharacters > MAX_RECENT_CHARACTERS) {
    recent.clear();
    recentCharacters = 0;
  }
  const text = translate(name, true);
  recent.set(name, text);
  recentCharacters += name.length + text.length;
  return text;
}
