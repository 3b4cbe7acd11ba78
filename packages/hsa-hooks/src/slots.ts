/** Reads and writes the slots of a global offset table. */
import { viewMemory } from "@gpu/hsa-ffi";
import koffi from "koffi";
import { HookError } from "./errors.ts";
import { libc } from "./libc.ts";
import { type Import, PAGE_SIZE } from "./loaded-objects.ts";

const PROT = { READ: 1, WRITE: 2 };

const wordAt = (slot: bigint) => new BigUint64Array(viewMemory(slot, 8).buffer);

export function readSlot({ slot }: Import): bigint {
  return Atomics.load(wordAt(slot), 0);
}

/** Writes the slot in one store, since another thread may be calling through the slot. */
export function writeSlot({ slot, readOnly }: Import, target: bigint, path: string): void {
  if (readOnly) protect(slot, PROT.READ | PROT.WRITE, path);
  Atomics.store(wordAt(slot), 0, target);
  if (readOnly) protect(slot, PROT.READ, path);
}

function protect(address: bigint, protection: number, path: string): void {
  if (libc().mprotect(address - (address % PAGE_SIZE), PAGE_SIZE, protection) === 0) return;
  throw new HookError(
    "PATCH_REFUSED",
    `cannot patch the imports of ${path}: mprotect gave errno ${koffi.errno()}`,
  );
}
