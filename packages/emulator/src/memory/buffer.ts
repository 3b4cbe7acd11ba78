/** Addresses and range checks of buffers, from the manuals' "Buffer Resource", "Buffer Addressing" and "Range Checking". */

import type { Wave } from "../execute/wave.ts";
import type { Traits } from "../isa/index.ts";
import { DWORD_RANGE, Field } from "../layout.ts";
import { unpackVariant } from "../variant.ts";

/** The fields of a descriptor, as the dword that holds each, its lowest bit and its width. */
export const BufferField = {
  baseLow: [0, 0, 32],
  baseHigh: [1, 0, 16],
  stride: [1, 16, 14],
  swizzle: [1, 30, 2],
  records: [2, 0, 32],
  /** With `addsThreadId`, CDNA takes the data format for the high bits of the stride. */
  strideHigh: [3, 15, 4],
  indexStride: [3, 21, 2],
  addsThreadId: [3, 23, 1],
  rangeCheck: [3, 28, 2],
} as const;
export type BufferField = (typeof BufferField)[keyof typeof BufferField];

/** The bit that `addsThreadId` is in its dword. */
export const ADD_THREAD_ID = 1 << BufferField.addsThreadId[1];

/** The values of RDNA's OOB_SELECT. */
export const RangeCheck = { indexAndOffset: 0, index: 1, unlessEmpty: 2, bytes: 3 } as const;

export interface BufferAccess {
  readonly lane: number;
  /** The index, if the instruction has one. */
  readonly record: number | undefined;
  /** The lane's offset plus the instruction's. */
  readonly offset: number;
  readonly scalarOffset: number;
  readonly bytes: number;
}

export interface AccessKind {
  readonly isScalar: boolean;
  readonly isAtomic: boolean;
}

/** A part of an access that is in range, `at` bytes from its start. */
export interface Piece {
  readonly at: number;
  readonly address: number;
  readonly size: number;
}

/** The descriptor that a wave holds in four scalar registers. */
export class BufferDescriptor {
  readonly #wave: Wave;
  readonly #slot: number;
  readonly #traits: Traits;

  constructor(wave: Wave, slot: number) {
    this.#wave = wave;
    this.#slot = slot;
    this.#traits = unpackVariant(wave.variant).traits;
  }

  /** Whether it is the one that a kernel's prologue makes for the wave's stack. */
  get isStack(): boolean {
    return (
      this.#get(BufferField.addsThreadId) === 1 &&
      this.#get(BufferField.baseLow) === this.#wave.get(Field.scratchAddress)
    );
  }

  /** Into a stack, the scalar offset counts the bytes of all lanes. */
  stackOffset(offset: number, scalarOffset: number): number {
    return (offset + Math.floor(scalarOffset / this.#wave.size)) % DWORD_RANGE;
  }

  /** A load or store is checked dword by dword, and an atomic as a whole. */
  pieces(access: BufferAccess, { isScalar, isAtomic }: AccessKind): Piece[] {
    const size = isAtomic ? access.bytes : Math.min(access.bytes, 4);
    const pieces: Piece[] = [];
    for (let at = 0; at < access.bytes; at += size) {
      const part = { ...access, offset: access.offset + at, bytes: size };
      const offset = isScalar ? this.#scalarOffset(part) : this.#vectorOffset(part);
      if (offset !== undefined) pieces.push({ at, size, address: this.#base + access.scalarOffset + offset });
    }
    return pieces;
  }

  #get([dword, low, width]: BufferField): number {
    return (this.#wave.get(4 * (this.#slot + dword)) >>> low) % 2 ** width;
  }

  get #base(): number {
    return this.#get(BufferField.baseHigh) * DWORD_RANGE + this.#get(BufferField.baseLow);
  }

  #scalarOffset({ offset, scalarOffset, bytes }: BufferAccess): number | undefined {
    const size = this.#get(BufferField.records) * Math.max(this.#get(BufferField.stride), 1);
    return scalarOffset + offset + bytes <= size ? offset : undefined;
  }

  #vectorOffset(access: BufferAccess): number | undefined {
    const { lane, record = 0, offset } = access;
    const addsLane = this.#get(BufferField.addsThreadId) === 1;
    const index = record + (addsLane ? lane : 0);
    const hasLongStride = addsLane && !this.#traits.selectsRangeCheck;
    const stride =
      this.#get(BufferField.stride) + (hasLongStride ? this.#get(BufferField.strideHigh) << 14 : 0);
    const element = this.#traits.swizzleElements[this.#get(BufferField.swizzle)] ?? 0;
    if (!this.#isInRange(access, index, stride, element > 0)) return undefined;
    if (element === 0) return index * stride + offset;

    // A swizzled buffer interleaves the elements of a group of records.
    const group = 8 << this.#get(BufferField.indexStride);
    const start = Math.floor(index / group) * stride + offset - (offset % element);
    return start * group + (index % group) * element + (offset % element);
  }

  #isInRange(
    { record, offset, scalarOffset, bytes }: BufferAccess,
    index: number,
    stride: number,
    isSwizzled: boolean,
  ) {
    const records = this.#get(BufferField.records);
    const hasRecord = index < records;
    const hasBytes = scalarOffset + offset + bytes <= records;
    if (!this.#traits.selectsRangeCheck) {
      if (this.#get(BufferField.addsThreadId) === 1) return true;
      return record !== undefined && stride > 0 ? hasRecord : hasBytes;
    }
    const check = this.#get(BufferField.rangeCheck);
    if (check === RangeCheck.unlessEmpty) return records > 0;
    if (check === RangeCheck.index) return hasRecord;
    if (check === RangeCheck.bytes && !(isSwizzled && stride > 0)) return hasBytes;
    return hasRecord && offset + bytes <= stride;
  }
}
