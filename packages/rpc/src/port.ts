import { ByteBuffer } from "./byte-buffer.ts";
import { checkLength } from "./errors.ts";
import type { Exchange } from "./exchange.ts";
import { FIRST_PACKET_BYTES, LENGTH_INTS, SLOT_BYTES, SLOT_INTS } from "./layout.ts";
import type { OutgoingStrings } from "./outgoing-strings.ts";
import type { LaneStrings, StringPool } from "./strings.ts";

/**
 * Word 2 of an idle slot holds a value that no `int` extends to. That is how a server tells `ftell`, which
 * sends the opcode of `fseek` and leaves this word alone, from a real `fseek`, which puts `whence` there.
 */
const MARKED_WORD = 2;
export const MARKED_INT = 2 * MARKED_WORD + 1;
export const IDLE_MARK = 0x5a5a5a5a;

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
  /** @internal The whole buffer, and where this call's slots start in it. Loops over all lanes use them directly. */
  readonly ints: Int32Array;
  /** @internal */
  base = 0;

  readonly #pool: StringPool;
  readonly #held: LaneStrings[] = [];
  #reply: OutgoingStrings | undefined;
  #replyCoversMark = false;
  /** The strings of which more packets are to come. */
  #incoming: LaneStrings | undefined;
  /** The strings of which more packets are to go. */
  #outgoing: OutgoingStrings | undefined;
  /** The bytes of each of those strings that have been moved, and the length of the longest. */
  #moved = 0;
  #longest = 0;

  /** @internal */
  constructor(index: number, ints: Int32Array, pool: StringPool) {
    this.index = index;
    this.ints = ints;
    this.#pool = pool;
  }

  /** The low half of a word, signed. */
  int32(lane: number, word: number): number {
    return this.ints[this.#at(lane, word)] as number;
  }

  /** The high half of a word, signed. */
  high32(lane: number, word: number): number {
    return this.ints[this.#at(lane, word) + 1] as number;
  }

  /** An unsigned word, rounded if it is over 2^53. */
  size(lane: number, word: number): number {
    return (this.high32(lane, word) >>> 0) * 2 ** 32 + (this.int32(lane, word) >>> 0);
  }

  /** Reads a word of a lane's slot. */
  uint64(lane: number, word: number): bigint {
    HALVES[0] = this.int32(lane, word);
    HALVES[1] = this.high32(lane, word);
    return WHOLE[0] as bigint;
  }

  /** Writes a word of a lane's slot from its two halves, which needs no bigint. */
  setHalves(lane: number, word: number, low: number, high: number): void {
    const at = this.#at(lane, word);
    this.ints[at] = low;
    this.ints[at + 1] = high;
    if (word === MARKED_WORD) this.#replyCoversMark = true;
  }

  /** Writes a safe integer of either sign. */
  setInteger(lane: number, word: number, value: number): void {
    this.setHalves(lane, word, value, Math.floor(value / 2 ** 32));
  }

  /** Writes a word of a lane's slot. */
  setUint64(lane: number, word: number, value: bigint): void {
    WHOLE[0] = value;
    this.setHalves(lane, word, HALVES[0] as number, HALVES[1] as number);
  }

  /** A copy of the lane's 64 bytes. */
  readSlot(lane: number): Uint8Array {
    return this.#slot(lane).slice();
  }

  /** Copies bytes into a lane's slot. */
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

    this.#readFirstPacket(strings);
    if (this.#moved < this.#longest) {
      this.#incoming = strings;
      yield;
    }
    return strings;
  }

  /** Sends `strings[i]` to `lanes[i]`, starting on this turn. It ends with the last packet written. */
  *sendStrings(strings: readonly Uint8Array[]): Exchange {
    const reply = this.startReply();
    for (const i of this.lanes.keys()) {
      const { data, length } = ByteBuffer.of(strings[i] ?? new Uint8Array(0));
      this.addToReply(reply, data, 0, length);
    }
    if (this.sendRest(reply)) yield;
  }

  /** @internal Whether the packet in hand holds all of each lane's string. */
  holdsWholeStrings(): boolean {
    const { lanes, ints, base } = this;
    // With no branch in the loop, the processor fetches the slots that the device has written side by side.
    let beyond = 0;
    for (let i = 0; i < lanes.length; i++) {
      const at = base + (lanes[i] as number) * SLOT_INTS;
      const length = ints[at] as number;
      beyond |= ((length | (FIRST_PACKET_BYTES - length)) >> 31) | (ints[at + 1] as number);
    }
    return beyond === 0;
  }

  /** @internal Starts to send strings as `sendStrings` does, for a handler that has no array for each. */
  startReply(): OutgoingStrings {
    this.#reply ??= this.#pool.replies.take();
    this.#reply.clear();
    return this.#reply;
  }

  /** @internal Gives the next lane part of `source`, which must go on to the end of that part's last word. */
  addToReply(reply: OutgoingStrings, source: DataView, from: number, length: number): void {
    const { ints } = this;
    const index = reply.count++;
    const at = this.base + (this.lanes[index] as number) * SLOT_INTS;
    ints[at] = length;
    ints[at + 1] = 0;
    ints[at + MARKED_INT] = IDLE_MARK;
    fillSlot(ints, at + LENGTH_INTS, source, from, Math.min(length, FIRST_PACKET_BYTES));
    reply.lengths[index] = length;
    this.stringBytes += length;
    if (length <= FIRST_PACKET_BYTES) return;
    checkLength(reply.rest.length + length);
    reply.starts[index] = reply.rest.length;
    reply.rest.appendRange(source, from + FIRST_PACKET_BYTES, length - FIRST_PACKET_BYTES);
    if (length > reply.longest) reply.longest = length;
  }

  /** @internal Returns whether more packets must follow. The handler then yields, and resumes after the last. */
  sendRest(reply: OutgoingStrings): boolean {
    this.#replyCoversMark = true;
    if (reply.longest <= FIRST_PACKET_BYTES) return false;
    this.#moved = FIRST_PACKET_BYTES;
    this.#longest = reply.longest;
    this.#outgoing = reply;
    return true;
  }

  /** @internal */
  open(opcode: number, lanes: readonly number[], slotsOffset: number): void {
    this.opcode = opcode;
    this.lanes = lanes;
    this.stringBytes = 0;
    this.base = slotsOffset >>> 2;
  }

  /** @internal */
  startTurn(): void {
    this.#replyCoversMark = false;
  }

  /**
   * @internal
   * Moves the next packet of strings that are under way, which is quicker than resuming the handler for it.
   * Returns whether more will follow.
   */
  continueStrings(): boolean {
    if (this.#incoming !== undefined) this.#readPacket(this.#incoming);
    else if (this.#outgoing !== undefined) this.#writePacket(this.#outgoing);
    else return false;
    if (this.#moved < this.#longest) return true;
    this.#incoming = undefined;
    this.#outgoing = undefined;
    return false;
  }

  /** @internal */
  close(): void {
    if (!this.#replyCoversMark) this.#markIdle();
    for (let block = this.#held.pop(); block; block = this.#held.pop()) this.#pool.give(block);
    if (this.#reply) this.#pool.replies.give(this.#reply);
    this.#reply = undefined;
  }

  #at(lane: number, word: number): number {
    return this.base + lane * SLOT_INTS + word * 2;
  }

  #slot(lane: number): Uint8Array {
    return new Uint8Array(this.ints.buffer, this.ints.byteOffset + 4 * this.#at(lane, 0), SLOT_BYTES);
  }

  /** Most calls leave the mark as it was, and looking costs less than writing. */
  #markIdle(): void {
    const { lanes } = this;
    const ints = this.ints;
    const first = this.base + MARKED_INT;
    for (let i = 0; i < lanes.length; i++) {
      const at = first + (lanes[i] as number) * SLOT_INTS;
      if (ints[at] !== IDLE_MARK) ints[at] = IDLE_MARK;
    }
  }

  #announcedSize(): number {
    const { lanes } = this;
    const ints = this.ints;
    const base = this.base;
    let words = 0;
    let overLimit = 0;
    for (let i = 0; i < lanes.length; i++) {
      const at = base + (lanes[i] as number) * SLOT_INTS;
      const low = ints[at] as number;
      words += (low + 3) >>> 2;
      overLimit |= (ints[at + 1] as number) | (low >>> 31);
    }
    if (overLimit !== 0) for (const lane of lanes) checkLength(this.size(lane, 0));
    checkLength(4 * words);
    return 4 * words;
  }

  /** Gives each lane its place in `strings`, and copies what follows its length. */
  #readFirstPacket(strings: LaneStrings): void {
    const { lanes } = this;
    const slots = this.ints;
    const base = this.base;
    const { words } = strings;
    const end = strings.base + strings.capacity;
    let start = strings.base;
    let total = 0;
    let longest = 0;
    for (let i = 0; i < lanes.length; i++) {
      const lane = lanes[i] as number;
      const at = base + lane * SLOT_INTS;
      const length = (slots[at] as number) >>> 0;
      // The lengths were checked, but a broken device may have changed them since.
      checkLength(length, end - start);
      strings.place(lane, start, length);
      copyWords(slots, at + LENGTH_INTS, words, start >> 2, Math.min(length, FIRST_PACKET_BYTES));
      total += length;
      start += (length + 3) & ~3;
      if (length > longest) longest = length;
    }
    this.stringBytes += total;
    this.#moved = FIRST_PACKET_BYTES;
    this.#longest = longest;
  }

  #readPacket(strings: LaneStrings): void {
    const { lanes } = this;
    const slots = this.ints;
    const base = this.base;
    const moved = this.#moved;
    for (let i = 0; i < lanes.length; i++) {
      const lane = lanes[i] as number;
      const bytes = Math.min(strings.length(lane) - moved, SLOT_BYTES);
      copyWords(slots, base + lane * SLOT_INTS, strings.words, (strings.start(lane) + moved) >> 2, bytes);
    }
    this.#moved += SLOT_BYTES;
  }

  #writePacket({ rest: { data }, starts, lengths }: OutgoingStrings): void {
    const { lanes, ints, base } = this;
    const moved = this.#moved;
    this.#moved += SLOT_BYTES;
    if (this.#moved >= this.#longest) this.#markIdle();
    this.#replyCoversMark = true;
    for (let i = 0; i < lanes.length; i++) {
      const bytes = Math.min((lengths[i] as number) - moved, SLOT_BYTES);
      const from = (starts[i] as number) + moved - FIRST_PACKET_BYTES;
      if (bytes > 0) fillSlot(ints, base + (lanes[i] as number) * SLOT_INTS, data, from, bytes);
    }
  }
}

/** Copies bytes to a slot. The rest of their last word gets the idle mark's, so that it is not taken for a `whence`. */
function fillSlot(slots: Int32Array, at: number, source: DataView, from: number, bytes: number): void {
  const whole = bytes >> 2;
  for (let i = 0; i < whole; i++) slots[at + i] = source.getInt32(from + (i << 2), true);
  if ((bytes & 3) === 0) return;
  const beyond = -1 << ((bytes & 3) << 3);
  slots[at + whole] = (source.getInt32(from + (whole << 2), true) & ~beyond) | (IDLE_MARK & beyond);
}

/** Copies the words that hold `bytes` bytes. */
function copyWords(source: Int32Array, from: number, target: Int32Array, to: number, bytes: number): void {
  const count = (bytes + 3) >> 2;
  for (let i = 0; i < count; i++) target[to + i] = source[from + i] as number;
}

/** Marks every slot from `offset` on as idle. Slots fall on the same 64-byte grid for any lane count. */
export function markSlotsIdle(ints: Int32Array, offset: number): void {
  for (let at = offset / 4 + MARKED_INT; at < ints.length; at += SLOT_INTS) ints[at] = IDLE_MARK;
}
