import { corrupt, overLimit } from "../error.ts";
import { checkKernelCount, limits } from "../limits.ts";
import type { Reader } from "../reader.ts";

/** PTX is compiled for a GPU only when it is loaded, so it says nothing of registers or stack. */
export interface Ptx {
  readonly target: string;
  /** The version of the PTX language, such as `8.5`. */
  readonly version: string;
  /** The names of the kernels. */
  readonly entries: readonly string[];
}

/** Comments and strings are matched so that nothing in them is taken for a directive. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"[^"\n]*"?|\.(version|target|entry|extern\s+\.entry)\s+([\w$%.]+)/g;

export function readPtx(file: Reader): Ptx {
  if (file.size > limits.ptxBytes) throw overLimit(file.place(0, "PTX"), `${limits.ptxBytes} bytes`);
  const text = new TextDecoder().decode(file.bytes(0, file.size, "PTX"));

  let version: string | undefined;
  let target: string | undefined;
  // A kernel may be declared before it is defined.
  const entries = new Set<string>();
  for (const [, directive, operand = ""] of text.matchAll(TOKEN)) {
    if (directive === "version") version ??= operand;
    if (directive === "target") target ??= operand;
    if (directive === "entry") checkKernelCount(entries.add(operand).size, file.place(0, "PTX"));
  }
  if (version === undefined) throw corrupt(file.place(0, "PTX"), "has no .version directive");
  if (target === undefined) throw corrupt(file.place(0, "PTX"), "has no .target directive");
  return { target, version, entries: [...entries] };
}
