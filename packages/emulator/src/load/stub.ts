/** Empties a function in memory, so that a probe can do the function's work in its place. */

import { decodeAt } from "../execute/fetch.ts";
import { ENCODINGS } from "../isa/encodings.ts";
import type { Generation } from "../isa/index.ts";
import { findOpcode, opcodeNumbers } from "../isa/opcodes.ts";
import { operationNamed } from "../isa/operation.ts";
import { FAST_MEMORY } from "../layout.ts";
import type { Memory } from "../memory/memory.ts";
import { RETURN_ADDRESS } from "../translate/instructions/call-stack.ts";
import { packIsa } from "../variant.ts";

/** Returns the address of the new return. The waits that open a function stay, since its callers rely on them. */
export function stubFunction(memory: Memory, generation: Generation, entry: number): number {
  const variant = packIsa(generation, 64);
  let pc = entry;
  for (
    let first = decodeAt(memory, pc, variant);
    first?.kind === "wait";
    first = decodeAt(memory, pc, variant)
  )
    pc += first.size;
  memory.words[(pc - FAST_MEMORY) / 4] = returnInstruction(generation);
  return pc;
}

/** Encodes `s_setpc_b64 s[30:31]`. */
function returnInstruction(generation: Generation): number {
  const { match = 0 } = ENCODINGS[generation].find(({ name }) => name === "SOP1") ?? {};
  const isReturn = (number: number) =>
    findOpcode(generation, "SOP1", number)?.operation === operationNamed("s_setpc_b64");
  return match | ((opcodeNumbers(generation, "SOP1").find(isReturn) ?? 0) << 8) | RETURN_ADDRESS;
}
