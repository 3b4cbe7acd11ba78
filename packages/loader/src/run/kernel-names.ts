/** A kernel goes by its symbol, and by the names that `gpu inspect` and faults print for it. */

import { escapeText, type Image } from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import { LoaderError } from "../errors.ts";

const MOST_NAMES_LISTED = 8;

/** Returns the symbol of the one kernel that `name` means. */
export function kernelSymbol(image: Image, name: string): string {
  const [symbol, ...others] = symbolsNamed(image, name);
  if (symbol === undefined)
    throw new LoaderError(
      "NO_KERNEL",
      `the image has no kernel ${escapeText(name)}; it has ${listKernels(image)}`,
    );
  if (others.length === 0) return symbol;
  const choices = list([symbol, ...others], (each) => `${demangle(each)} (${each})`);
  throw new LoaderError("NO_KERNEL", `several kernels are named ${escapeText(name)}; choose from ${choices}`);
}

/** An exact symbol wins. Otherwise a C++ kernel matches with or without its signature. */
export function symbolsNamed({ kernels }: Image, name: string): string[] {
  const symbols = kernels.map((kernel) => kernel.name);
  if (symbols.includes(name)) return [name];
  return symbols.filter(
    (symbol) => demangle(symbol) === name || demangle(symbol, { signature: false }) === name,
  );
}

/** The name for a message. */
export function displayName(symbol: string): string {
  return escapeText(demangle(symbol, { signature: false }));
}

export function listKernels({ kernels }: Image): string {
  const symbols = kernels.map(({ name }) => name);
  return symbols.length > 0
    ? list(symbols, (symbol) => demangle(symbol, { signature: false }))
    : "no kernels";
}

function list(symbols: readonly string[], spell: (symbol: string) => string): string {
  const shown = symbols.slice(0, MOST_NAMES_LISTED).map((symbol) => escapeText(spell(symbol)));
  return (
    shown.join(", ") + (symbols.length > shown.length ? ` and ${symbols.length - shown.length} more` : "")
  );
}
