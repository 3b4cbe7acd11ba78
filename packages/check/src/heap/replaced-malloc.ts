/**
 * Replaces a program's `malloc` and its kin, as Valgrind does. Each block is then an allocation of the emulator's, with
 * its exact size, a gap behind it and a quarantine after it is freed. So checking its accesses costs nothing.
 */

import type { Inspector, LoadedImage } from "@gpu/emulator";
import { functionNamed, type Stubs } from "../stubs.ts";
import { actorOf } from "./blocks.ts";
import type { ProgramHeap } from "./checked-heap.ts";
import { slabTableOf } from "./slabs.ts";

const ALIGNMENT = 16n;
const MAX_ALIGNMENT = 2n ** 21n;
const MAX_SIZE = 2n ** 32n;
const VISIBILITY = 3;
const STV_HIDDEN = 2;

type Functions = Readonly<Record<string, (first: bigint, second: bigint) => bigint | undefined>>;

/** Returns false, and changes nothing, unless the functions are sure to be called with their arguments intact. */
export function replaceMalloc(
  image: LoadedImage,
  heap: ProgramHeap,
  stubs: Stubs,
  inspector: Inspector,
): boolean {
  const found = Object.entries(functionsFor(heap, inspector, slabTableOf(image) !== undefined)).flatMap(
    ([name, serve]) => {
      const symbol = functionNamed(image, name);
      return symbol ? { symbol, serve } : [];
    },
  );
  // Link-time optimisation takes away the hidden visibility of a function that it may inline or specialise.
  if (found.length === 0 || found.some(({ symbol }) => (symbol.other & VISIBILITY) !== STV_HIDDEN))
    return false;
  for (const { symbol, serve } of found) {
    stubs.replace(image, symbol, (argument, wave, lane) => {
      heap.caller = actorOf(wave, lane);
      return serve(argument(0), argument(1));
    });
  }
  return true;
}

/** `refusesZero` follows the slab allocator, which returns null for 0 bytes. */
function functionsFor(heap: ProgramHeap, inspector: Inspector, refusesZero: boolean): Functions {
  const bytesAt = (address: bigint, size: number | bigint) => inspector.view(Number(address), Number(size));
  const allocate = (size: bigint, alignment = ALIGNMENT) =>
    size >= MAX_SIZE || (size === 0n && refusesZero) ? 0n : heap.allocate(Number(size), Number(alignment));
  return {
    malloc: (size) => allocate(size),

    calloc(count, size) {
      const address = allocate(count * size);
      if (address !== 0n) bytesAt(address, count * size).fill(0);
      return address;
    },

    aligned_alloc(alignment, size) {
      const isValid = alignment > 0n && (alignment & (alignment - 1n)) === 0n && alignment <= MAX_ALIGNMENT;
      return isValid ? allocate(size, alignment) : 0n;
    },

    realloc(old, size) {
      const oldSize = heap.sizeOf(old);
      if (oldSize !== undefined && size <= oldSize) return old;
      const address = allocate(size);
      if (address === 0n || old === 0n) return address;
      if (oldSize !== undefined) bytesAt(address, oldSize).set(bytesAt(old, oldSize));
      heap.free(old);
      return address;
    },

    free(address) {
      if (address !== 0n) heap.free(address);
      return undefined;
    },
  };
}
