/**
 * A plane has an entry, or a pair of them, for each byte of a page. Its bytes are grouped in cells, as large as the
 * accesses to it allow. Neighbouring cells that hold the same make a run, and only a run's first cell is stored:
 *
 *     starts    1 0 0 1 0 1 0 0    a bit for each cell
 *     entries   a . . b . 0 . .
 *
 * So a wave's consecutive elements cost the same as one, however they are aligned. No run goes past the 32 cells of its
 * word of starts, and the cells before a word's first start are empty.
 */

import type { Arena } from "./arena.ts";
import type { Pieces } from "./pieces.ts";

const PAGE_SHIFT = 12;
/** This leaves a page one word of starts. */
const LARGEST_CELL = 1 << (PAGE_SHIFT - 5);

/** A plane is known by the index of its header, which has these words. Without starts, it is empty and has no entries. */
const STARTS = 0;
const ENTRIES = 1;
/** A cell has two to the power of this many bytes. */
const SHIFT = 2;
/** This is 1 if a cell has a pair of entries. */
const PAIRED = 3;
export const HEADER_WORDS = 4;

export interface Visitor {
  /** Hears of an entry other than 0, with the part of a piece in which it holds. */
  meet(entry: number, from: number, to: number, piece: number): void;
}

export interface Umpire {
  /** Says which of a pair gives way to a new entry. */
  choose(entry: number, left: number, right: number): Side;
}

export const Side = { left: 0, right: 1, neither: 2 } as const;
export type Side = (typeof Side)[keyof typeof Side];
const { left: LEFT, right: RIGHT } = Side;

const trailingZeros = (bits: number) => 31 - Math.clz32(bits & -bits);

/** How many cells before this one its run starts, or 32 if it is empty. A shift takes its count modulo 32. */
const stepsBack = (starts: number, cell: number) => Math.clz32(starts << ~cell);

/** The cell after the last of its run. */
function endOfRun(starts: number, cell: number): number {
  const later = (starts >>> 1) >>> cell;
  return later === 0 ? (cell | 31) + 1 : cell + 1 + trailingZeros(later);
}

/** The planes of one arena. Their ranges are offsets in a page, from one up to another. */
export class Planes {
  readonly arena: Arena;

  constructor(arena: Arena) {
    this.arena = arena;
  }

  exists(plane: number): boolean {
    return this.arena.words[plane + STARTS] !== 0;
  }

  /** The entry for one byte of a plane that is not paired. */
  entryAt(plane: number, offset: number): number {
    if (!this.exists(plane)) return 0;
    const { words } = this.arena;
    const cell = offset >> (words[plane + SHIFT] as number);
    const back = stepsBack(words[(words[plane + STARTS] as number) + (cell >> 5)] as number, cell);
    return back === 32 ? 0 : (words[(words[plane + ENTRIES] as number) + cell - back] as number);
  }

  visit(plane: number, { count, froms, tos }: Pieces, visitor: Visitor): void {
    const { words } = this.arena;
    const startsAt = words[plane + STARTS] as number;
    const entriesAt = words[plane + ENTRIES] as number;
    const shift = words[plane + SHIFT] as number;
    const paired = words[plane + PAIRED] as number;
    for (let piece = 0; piece < count; piece++) {
      const to = tos[piece] as number;
      for (let offset = froms[piece] as number, end = 0; offset < to; offset = end) {
        const cell = offset >> shift;
        const starts = words[startsAt + (cell >> 5)] as number;
        const back = stepsBack(starts, cell);
        end = Math.min(endOfRun(starts, cell) << shift, to);
        if (back === 32) continue;
        const first = entriesAt + ((cell - back) << paired);
        for (let at = first; at <= first + paired; at++) {
          const entry = words[at] as number;
          if (entry !== 0) visitor.meet(entry, offset, end, piece);
        }
      }
    }
  }

  /** Makes each piece's entry the only one for its range. */
  replace(plane: number, { count, edges, froms, tos, entries }: Pieces): void {
    const shift = this.#fit(plane, edges, 0);
    const { words } = this.arena;
    const startsAt = words[plane + STARTS] as number;
    const entriesAt = words[plane + ENTRIES] as number;
    for (let piece = 0; piece < count; piece++) {
      const entry = entries[piece] as number;
      fill(
        words,
        startsAt,
        entriesAt,
        0,
        (froms[piece] as number) >> shift,
        (tos[piece] as number) >> shift,
        entry,
        entry,
      );
    }
  }

  /** Offers each piece's entry to the pairs in its range. */
  offer(plane: number, { count, edges, froms, tos, entries }: Pieces, umpire: Umpire): void {
    const shift = this.#fit(plane, edges, 1);
    const { words } = this.arena;
    const startsAt = words[plane + STARTS] as number;
    const entriesAt = words[plane + ENTRIES] as number;
    for (let piece = 0; piece < count; piece++) {
      const entry = entries[piece] as number;
      const end = (tos[piece] as number) >> shift;
      cutAt(words, startsAt, entriesAt, 1, end);
      for (let cell = (froms[piece] as number) >> shift, lastLeft = 0, lastRight = 0; cell < end; ) {
        const starts = words[startsAt + (cell >> 5)] as number;
        const back = stepsBack(starts, cell);
        let left = back === 32 ? 0 : (words[entriesAt + 2 * (cell - back)] as number);
        let right = back === 32 ? 0 : (words[entriesAt + 2 * (cell - back) + 1] as number);
        const side = left === 0 ? LEFT : umpire.choose(entry, left, right);
        if (side === LEFT) left = entry;
        else if (side === RIGHT) right = entry;
        const continuesRun = left === lastLeft && right === lastRight && (cell & 31) !== 0;
        words[startsAt + (cell >> 5)] = continuesRun ? starts & ~(1 << cell) : starts | (1 << cell);
        words[entriesAt + 2 * cell] = lastLeft = left;
        words[entriesAt + 2 * cell + 1] = lastRight = right;
        cell = endOfRun(starts, cell);
      }
    }
  }

  /** Empties a range, and the rest of the cells at its ends. */
  erase(plane: number, from: number, to: number): void {
    if (!this.exists(plane)) return;
    const { words } = this.arena;
    const header = (field: number) => words[plane + field] as number;
    const [first, last] = [from >> header(SHIFT), (to - 1) >> header(SHIFT)];
    fill(words, header(STARTS), header(ENTRIES), header(PAIRED), first, last + 1, 0, 0);
  }

  /** Empties it, and keeps the size of its cells. */
  clear(plane: number): void {
    const { words } = this.arena;
    const end = words[plane + ENTRIES] as number;
    for (let at = words[plane + STARTS] as number; at < end; at++) words[at] = 0;
  }

  /** Sees to it that cells start at the multiples of the lowest bit of `offsets`, and gives their shift. */
  #fit(plane: number, offsets: number, paired: number): number {
    const { words } = this.arena;
    const shift = words[plane + SHIFT] as number;
    if (words[plane + STARTS] !== 0 && (offsets & ((1 << shift) - 1)) === 0) return shift;
    return this.#refine(plane, trailingZeros(offsets | LARGEST_CELL), paired);
  }

  /** Moves a plane to smaller cells. All the room that it leaves behind in this way is less than it takes. */
  #refine(plane: number, shift: number, paired: number): number {
    const cells = 1 << (PAGE_SHIFT - shift);
    const startsAt = this.arena.take((cells >> 5) + (cells << paired), cells >> 5);
    const entriesAt = startsAt + (cells >> 5);
    const { words } = this.arena;
    const oldStartsAt = words[plane + STARTS] as number;
    const oldEntriesAt = words[plane + ENTRIES] as number;
    const scale = (words[plane + SHIFT] as number) - shift;
    words[plane + STARTS] = startsAt;
    words[plane + ENTRIES] = entriesAt;
    words[plane + SHIFT] = shift;
    words[plane + PAIRED] = paired;
    for (let cell = 0, end = 0; cell < 32 * (oldEntriesAt - oldStartsAt); cell = end) {
      const starts = words[oldStartsAt + (cell >> 5)] as number;
      const at = oldEntriesAt + (cell << paired);
      end = endOfRun(starts, cell);
      if (stepsBack(starts, cell) === 0)
        fill(
          words,
          startsAt,
          entriesAt,
          paired,
          cell << scale,
          end << scale,
          words[at] as number,
          words[at + paired] as number,
        );
    }
    return shift;
  }
}

/** Makes one run of the cells from `first` up to `end`. Where they are not paired, `right` must be the same as `left`. */
function fill(
  words: Int32Array,
  startsAt: number,
  entriesAt: number,
  paired: number,
  first: number,
  end: number,
  left: number,
  right: number,
): void {
  cutAt(words, startsAt, entriesAt, paired, end);
  for (let cell = first; cell < end; cell = (cell | 31) + 1) {
    const covered = (-1 >>> (32 - Math.min(end - cell, 32))) << cell;
    const word = startsAt + (cell >> 5);
    words[word] = ((words[word] as number) & ~covered) | (1 << cell);
    words[entriesAt + (cell << paired)] = left;
    words[entriesAt + (cell << paired) + paired] = right;
  }
}

/** Starts a run at a cell, with what it holds now, so that the cells before it can change. */
function cutAt(words: Int32Array, startsAt: number, entriesAt: number, paired: number, cell: number): void {
  if ((cell & 31) === 0) return;
  const starts = words[startsAt + (cell >> 5)] as number;
  const back = stepsBack(starts, cell);
  if (back === 0) return;
  const at = entriesAt + (cell << paired);
  words[startsAt + (cell >> 5)] = starts | (1 << cell);
  words[at] = back === 32 ? 0 : (words[at - (back << paired)] as number);
  words[at + paired] = back === 32 ? 0 : (words[at - (back << paired) + paired] as number);
}
