/**
 * The allocation table has a byte for each granule of the fast memory, which says how far its block reaches from the
 * granule's start. Up to {@link EXACT_REACH} that is the number of bytes. Each step above it doubles the distance, and
 * rounds down. So one comparison checks an access to its last byte, and a few check a range of any length.
 */

import { Area, GRANULE, READ_ONLY } from "../layout.ts";

export type Permission = "read" | "write" | "none";

/** This covers any one access from any byte of a granule. */
export const EXACT_REACH = 96;
/** The longest reach is still a positive 32-bit number. */
const MAX_DOUBLINGS = 24;
export const MAX_ENTRY = EXACT_REACH + MAX_DOUBLINGS;

/** V8 fills shared memory an element at a time, so from this many bytes it pays to have Node do it. */
const LONG_RUN = 4096;

function setEntries(bytes: Uint8Array, first: number, count: number, entry: number): void {
  if (count < LONG_RUN) bytes.fill(entry, first, first + count);
  else Buffer.from(bytes.buffer, bytes.byteOffset + first, count).fill(Uint8Array.of(entry));
}

/** `bytes` is the fast memory, and `offset` starts a granule. */
export function enterBlock(bytes: Uint8Array, offset: number, size: number, permission: Permission): void {
  const first = Area.allocationTable + offset / GRANULE;
  const granules = Math.ceil(size / GRANULE);
  if (permission === "none") {
    setEntries(bytes, first, granules, 0);
    return;
  }
  const flag = permission === "read" ? READ_ONLY : 0;
  let granule = 0;
  for (let left = size; left > 0; left = size - granule * GRANULE) {
    if (left <= EXACT_REACH) {
      bytes[first + granule++] = flag | left;
      continue;
    }
    const doublings = Math.min(31 - Math.clz32(left / EXACT_REACH), MAX_DOUBLINGS);
    const alike = Math.floor((left - (EXACT_REACH << doublings)) / GRANULE) + 1;
    setEntries(bytes, first + granule, alike, flag | (EXACT_REACH + doublings));
    granule += alike;
  }
}
