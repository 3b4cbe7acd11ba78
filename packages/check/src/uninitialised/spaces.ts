/** Which bits are undefined in LDS and on a wave's stacks. */

import type { Spans } from "@gpu/emulator";
import type { Origin } from "./origin.ts";
import { Shadow } from "./shadow.ts";

/** Part of one lane's element: a whole aligned dword where it can be, and otherwise a byte. */
export interface Piece {
  readonly address: number;
  readonly size: number;
  readonly lane: number;
  /** How many bytes into the instruction's result or data it starts. */
  readonly position: number;
}

/** Most accesses need only the first two methods. */
export interface ShadowSpace {
  isDefined(spans: Spans): boolean;
  define(spans: Spans): void;
  read(piece: Piece): number;
  write(piece: Piece, bits: number, origin: Origin | undefined): void;
  originAt(piece: Piece): Origin | undefined;
}

export function piecesOf({
  count,
  bytes,
  dataOffset,
  addresses,
  lengths,
  firstLanes,
  laneCounts,
}: Spans): Piece[] {
  const pieces: Piece[] = [];
  for (let span = 0; span < count; span++) {
    const start = addresses[span] as number;
    const stride = lengths[span] === bytes ? 0 : bytes;
    const size = start % 4 === 0 && bytes % 4 === 0 ? 4 : 1;
    for (let nth = 0; nth < (laneCounts[span] as number); nth++) {
      const lane = (firstLanes[span] as number) + nth;
      for (let at = 0; at < bytes; at += size)
        pieces.push({ address: start + nth * stride + at, size, lane, position: dataOffset + at });
    }
  }
  return pieces;
}

export class LdsShadow implements ShadowSpace {
  #shadow = new Shadow(0);

  /** Makes it that of a block which is starting. */
  reset(bytes: number): void {
    if (this.#shadow.bytes !== 4 * Math.ceil(bytes / 4)) this.#shadow = new Shadow(bytes);
    this.#shadow.forgetAll();
  }

  isDefined({ count, addresses, lengths }: Spans): boolean {
    if (this.#shadow.isAllDefined) return true;
    for (let span = 0; span < count; span++) {
      const start = addresses[span] as number;
      if (!this.#shadow.isDefined(start, start + (lengths[span] as number))) return false;
    }
    return true;
  }

  define({ count, addresses, lengths }: Spans): void {
    if (this.#shadow.isAllDefined) return;
    for (let span = 0; span < count; span++) {
      const start = addresses[span] as number;
      this.#shadow.define(start, start + (lengths[span] as number));
    }
  }

  read({ address, size }: Piece): number {
    return this.#shadow.read(address, size);
  }

  write({ address, size }: Piece, bits: number, origin: Origin | undefined): void {
    this.#shadow.write(address, size, bits, origin);
  }

  originAt({ address }: Piece): Origin | undefined {
    return this.#shadow.originAt(address);
  }
}

/** The stacks of a wave's lanes, as a row of dwords for each offset. It grows as far as the wave reaches. */
export class StackShadow implements ShadowSpace {
  readonly #shadow = new Shadow(0);
  #rowBytes = 0;
  #stackBytes = 0;
  /** Nothing has been written from this offset up. */
  #reach = 0;

  /** Makes it that of a wave which is starting. */
  reset(waveSize: number, stackBytes: number): void {
    this.forgetFrom(0);
    this.#rowBytes = 4 * waveSize;
    this.#stackBytes = stackBytes;
  }

  /** The frames from an offset up have been left. */
  forgetFrom(offset: number): void {
    if (offset >= this.#reach) return;
    const rowAfter = (bytes: number) => Math.ceil(bytes / 4) * this.#rowBytes;
    this.#shadow.forget(rowAfter(offset), rowAfter(this.#reach));
    this.#reach = 4 * Math.ceil(offset / 4);
  }

  isDefined(spans: Spans): boolean {
    let isDefined = true;
    this.#forEachRange(spans, (start, end) => {
      isDefined &&= this.#shadow.isDefined(start, end);
    });
    return isDefined;
  }

  define(spans: Spans): void {
    this.#forEachRange(spans, (start, end) => this.#shadow.define(start, end));
  }

  read({ address, size, lane }: Piece): number {
    return this.#covers(address + size) ? this.#shadow.read(this.#placeOf(address, lane), size) : 0;
  }

  write({ address, size, lane }: Piece, bits: number, origin: Origin | undefined): void {
    if (this.#covers(address + size)) this.#shadow.write(this.#placeOf(address, lane), size, bits, origin);
  }

  originAt({ address, lane }: Piece): Origin | undefined {
    return this.#shadow.originAt(this.#placeOf(address, lane));
  }

  #placeOf(address: number, lane: number): number {
    return (address >>> 2) * this.#rowBytes + 4 * lane + (address & 3);
  }

  /** Grows to take in the offsets below `end`. It returns false if they overflow the stack, which is a fault. */
  #covers(end: number): boolean {
    if (end <= this.#reach) return true;
    if (end > this.#stackBytes) return false;
    const needed = Math.ceil(end / 4) * this.#rowBytes;
    if (needed > this.#shadow.bytes) this.#shadow.grow(2 * needed);
    this.#reach = end;
    return true;
  }

  #forEachRange(spans: Spans, visit: (start: number, end: number) => void): void {
    const { bytes } = spans;
    for (let span = 0; span < spans.count; span++) {
      const [address, length] = [spans.addresses[span] as number, spans.lengths[span] as number];
      const [first, lanes] = [spans.firstLanes[span] as number, spans.laneCounts[span] as number];
      if (!this.#covers(address + length)) continue;
      if (length === bytes && ((address | bytes) & 3) === 0) {
        for (let at = address; at < address + bytes; at += 4)
          visit(this.#placeOf(at, first), this.#placeOf(at, first + lanes));
        continue;
      }
      for (let lane = 0; lane < lanes; lane++) {
        const start = length === bytes ? address : address + lane * bytes;
        for (let at = start; at < start + bytes; at++) {
          const place = this.#placeOf(at, first + lane);
          visit(place, place + 1);
        }
      }
    }
  }
}
