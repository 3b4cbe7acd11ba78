/**
 * An entry of the shadow is one dword: the number of a past access, and then seven bits that say which of its lanes
 * touched a byte. Nobody is 0.
 */

const LANE_MASK = 63;
/** With this bit, the lanes touched aligned elements one after another, and the entry has the lane for the page's start. */
const CONSECUTIVE = 64;
const ID_SHIFT = 7;

export const MOST_ACCESSES = 2 ** (32 - ID_SHIFT);

export const idOf = (entry: number): number => entry >>> ID_SHIFT;

export const entryOfLane = (id: number, lane: number): number => (id << ID_SHIFT) | lane;

/** One entry serves for every byte of the span, so a later access can cut it anywhere. `element` counts from the page's start. */
export const entryOfSpan = (id: number, firstLane: number, element: number): number =>
  (id << ID_SHIFT) | CONSECUTIVE | ((firstLane - element) & LANE_MASK);

/** Which lane touched the byte at an offset in the page, with an element of so many bytes. */
export const laneAt = (entry: number, offset: number, bytes: number): number =>
  (entry + (entry & CONSECUTIVE ? Math.floor(offset / bytes) : 0)) & LANE_MASK;

/** How many bytes from that offset on are sure to be the same lane's, as far as the entry reaches. */
export const restOfLane = (entry: number, offset: number, bytes: number): number =>
  entry & CONSECUTIVE ? bytes - (offset % bytes) : Number.POSITIVE_INFINITY;

/** Both must be entries of one lane. */
export const isSameLane = (entry: number, other: number): boolean => ((entry ^ other) & LANE_MASK) === 0;
