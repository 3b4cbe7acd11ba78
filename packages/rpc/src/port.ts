import { checkLength } from "./errors.ts";
import type { Exchange } from "./exchange.ts";
import { SLOT_BYTES } from "./layout.ts";
import type { LaneStrings, StringPool } from "./strings.ts";

const SLOT_INTS = SLOT_BYTES / 4;
/** A string's first packet starts with its length. */
const LENGTH_BYTES = 8;

/**
 * Word 2 of an idle slot holds a value that no `int` extends to. That is how a server tells `ftell`, which
 * sends the opcode of `fseek` and leaves this word alone, from a real `fseek`, which puts `whence` there.
 */
const MARKED_WORD = 2;
const IDLE_MARK = 0x5a5a5a5a;

/** Converts between a bigint and its halves without making others on the way. */
const WHOLE = new BigUint64Array(new ArrayBuffer(8));
const HALVES = new Int32Array(WHOLE.buffer);

/**
 * One wave's call, as its handler sees it. Each active lane has a slot of eight 64-bit words, all untrusted.
 * Words keep their contents from turn to turn, except word 2 of the last turn: write it if the device reads it.
 */
export class Port {
  readonly index: number;
  opcode = 0;
  /** The active lanes, in ascending order. */
  lanes: readonly number[] = [];
  /** Bytes of strings that this call has carried so far, both ways. */
  stringBytes = 0;

  readonly #ints: Int32Array;
  readonly #pool: StringPool;
  readonly #held: LaneStrings[] = [];
  #base = 0;
  #replyCoversMark = false;
  /** The strings of which more packets are to come, and how far they have got. */
  #incoming: LaneStrings | undefined;
  #received = 0;
  #longest = 0;

  /** @internal */
  constructor(index: number, ints: Int32Array, pool: StringPool) {
    this.index = index;
    this.#ints = ints;
    this.#pool = pool;
  }

  /** The low half of a word, signed. */
  int32(lane: number, word: number): number {
    return this.#ints[this.#at(lane, word)] as number;
  }

  /** The high half of a word, signed. */
  high32(lane: number, word: number): number {
    return this.#ints[this.#at(lane, word) + 1] as number;
  }

  /** An unsigned word, rounded if it is over 2^53. */
  size(lane: number, word: number): number {
    return (this.high32(lane, word) >>> 0) * 2 ** 32 + (this.int32(lane, word) >>> 0);
  }

  uint64(lane: number, word: number): bigint {
    HALVES[0] = this.int32(lane, word);
    HALVES[1] = this.high32(lane, word);
    return WHOLE[0] as bigint;
  }

  setHalves(lane: number, word: number, low: number, high: number): void {
    const at = this.#at(lane, word);
    this.#ints[at] = low;
    this.#ints[at + 1] = high;
    if (word === MARKED_WORD) this.#replyCoversMark = true;
  }

  /** Writes a safe integer of either sign. */
  setInteger(lane: number, word: number, value: number): void {
    this.setHalves(lane, word, value, Math.floor(value / 2 ** 32));
  }

  setUint64(lane: number, word: number, value: bigint): void {
    WHOLE[0] = value;
    this.setHalves(lane, word, HALVES[0] as number, HALVES[1] as number);
  }

  /** A copy of the lane's 64 bytes. */
  readSlot(lane: number): Uint8Array {
    return this.#slot(lane).slice();
  }

  writeSlot(lane: number, bytes: Uint8Array, offset = 0): void {
    this.#slot(lane).set(bytes, offset);
    this.#replyCoversMark = true;
  }

  /** Receives a string from each lane, starting with the packet in hand. It ends on the last packet's turn. */
  *receiveStrings(): Exchange<LaneStrings> {
    const size = this.#announcedSize();
    while (this.#pool.mustWait(size, this.#held)) yield this.#pool.vacancy();
    const strings = this.#pool.take(size);
    this.#held.push(strings);

    this.#longest = this.#placeStrings(strings);
    this.#received = SLOT_BYTES - LENGTH_BYTES;
    this.#readPacket(strings, 0, LENGTH_BYTES);
    if (this.#received < this.#longest) {
      this.#incoming = strings;
      yield;
    }
    return strings;
  }

  /** Sends `strings[i]` to `lanes[i]`, starting on this turn. It ends with the last packet written. */
  *sendStrings(strings: readonly Uint8Array[]): Exchange {
    let longest = 0;
    this.lanes.forEach((lane, i) => {
      const length = strings[i]?.length ?? 0;
      this.setInteger(lane, 0, length);
      this.stringBytes += length;
      longest = Math.max(longest, length);
    });
    this.#writePacket(strings, 0, LENGTH_BYTES);
    for (let done = SLOT_BYTES - LENGTH_BYTES; done < longest; done += SLOT_BYTES) {
      yield;
      this.#writePacket(strings, done, 0);
    }
  }

  /** @internal */
  open(opcode: number, lanes: readonly number[], slotsOffset: number): void {
    this.opcode = opcode;
    this.lanes = lanes;
    this.stringBytes = 0;
    this.#base = slotsOffset >>> 2;
  }

  /** @internal */
  startTurn(): void {
    this.#replyCoversMark = false;
  }

  /**
   * @internal
   * Takes a packet from the middle of a string, which is quicker than resuming the handler for it.
   */
  absorbPacket(): boolean {
    if (this.#incoming === undefined) return false;
    this.#readPacket(this.#incoming, this.#received, 0);
    this.#received += SLOT_BYTES;
    if (this.#received >= this.#longest) this.#incoming = undefined;
    return this.#incoming !== undefined;
  }

  /** @internal */
  close(): void {
    if (!this.#replyCoversMark) this.#markIdle();
    for (let block = this.#held.pop(); block; block = this.#held.pop()) this.#pool.give(block);
  }

  #at(lane: number, word: number): number {
    return this.#base + lane * SLOT_INTS + word * 2;
  }

  #slot(lane: number): Uint8Array {
    return new Uint8Array(this.#ints.buffer, this.#ints.byteOffset + 4 * this.#at(lane, 0), SLOT_BYTES);
  }

  /** Most calls leave the mark as it was, and looking costs less than writing. */
  #markIdle(): void {
    const { lanes } = this;
    const ints = this.#ints;
    const first = this.#at(0, MARKED_WORD) + 1;
    for (let i = 0; i < lanes.length; i++) {
      const at = first + (lanes[i] as number) * SLOT_INTS;
      if (ints[at] !== IDLE_MARK) ints[at] = IDLE_MARK;
    }
  }

  #announcedSize(): number {
    const { lanes } = this;
    let size = 0;
    for (let i = 0; i < lanes.length; i++) size += Math.ceil(this.size(lanes[i] as number, 0) / 4) * 4;
    checkLength(size);
    return size;
  }

  /** Gives each lane its place in `strings`, and returns the longest length. */
  #placeStrings(strings: LaneStrings): number {
    const { lanes } = this;
    let start = strings.base;
    let total = 0;
    let longest = 0;
    for (let i = 0; i < lanes.length; i++) {
      const lane = lanes[i] as number;
      const length = this.int32(lane, 0) >>> 0;
      // The lengths were checked, but a broken device may have changed them since.
      checkLength(length, strings.base + strings.capacity - start);
      strings.place(lane, start, length);
      total += length;
      start += (length + 3) & ~3;
      if (length > longest) longest = length;
    }
    this.stringBytes += total;
    return longest;
  }

  #readPacket(strings: LaneStrings, done: number, skip: number): void {
    const { lanes } = this;
    const source = this.#ints;
    const target = strings.words;
    for (let i = 0; i < lanes.length; i++) {
      const lane = lanes[i] as number;
      const count = (Math.min(strings.length(lane) - done, SLOT_BYTES - skip) + 3) >> 2;
      const from = this.#at(lane, 0) + (skip >> 2);
      const to = (strings.start(lane) + done) >> 2;
      for (let k = 0; k < count; k++) target[to + k] = source[from + k] as number;
    }
  }

  #writePacket(strings: readonly Uint8Array[], done: number, skip: number): void {
    this.#markIdle();
    this.lanes.forEach((lane, i) => {
      const string = strings[i];
      if (string) this.writeSlot(lane, string.subarray(done, done + SLOT_BYTES - skip), skip);
    });
  }
}

/** Marks every slot from `offset` on as idle. Slots fall on the same 64-byte grid for any lane count. */
export function markSlotsIdle(ints: Int32Array, offset: number): void {
  for (let at = offset / 4 + MARKED_WORD * 2 + 1; at < ints.length; at += SLOT_INTS) ints[at] = IDLE_MARK;
}
