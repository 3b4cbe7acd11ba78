import { checkLength } from "./errors.ts";
import type { Exchange } from "./exchange.ts";
import { SLOT_BYTES } from "./layout.ts";
import { OutgoingStrings } from "./outgoing-strings.ts";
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
  readonly #replies: OutgoingStrings[] = [];
  #base = 0;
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
      const string = strings[i];
      if (string) reply.buffer.append(string);
      reply.endString();
    }
    yield* this.sendReply(reply);
  }

  /** @internal Lends the call room for a string for each lane, so that it need not allocate any. */
  startReply(): OutgoingStrings {
    const reply = new OutgoingStrings(this.#pool.replyBuffers.take(), this.lanes.length);
    this.#replies.push(reply);
    return reply;
  }

  /** @internal Sends what `startReply` returned, as `sendStrings` does. */
  *sendReply(reply: OutgoingStrings): Exchange {
    this.stringBytes += reply.buffer.length;
    this.#moved = 0;
    this.#longest = reply.longest;
    this.writeLengths(reply);
    this.#writePacket(reply, LENGTH_BYTES);
    if (this.#moved < this.#longest) {
      this.#outgoing = reply;
      yield;
    }
  }

  /** @internal Puts the length of each lane's string in its first word. */
  writeLengths(reply: OutgoingStrings): void {
    const { lanes } = this;
    for (let i = 0; i < lanes.length; i++) this.setHalves(lanes[i] as number, 0, reply.length(i), 0);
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
   * Moves the next packet of strings that are under way, which is quicker than resuming the handler for it.
   * Returns whether more will follow.
   */
  continueStrings(): boolean {
    if (this.#incoming !== undefined) this.#readPacket(this.#incoming);
    else if (this.#outgoing !== undefined) this.#writePacket(this.#outgoing, 0);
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
    for (let reply = this.#replies.pop(); reply; reply = this.#replies.pop())
      this.#pool.replyBuffers.give(reply.buffer);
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

  /** The loop does little else but read, so the processor fetches the slots that the device has written side by side. */
  #announcedSize(): number {
    const { lanes } = this;
    const ints = this.#ints;
    const base = this.#base;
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
    const slots = this.#ints;
    const base = this.#base;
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
      copyWords(slots, at + LENGTH_BYTES / 4, words, start >> 2, Math.min(length, SLOT_BYTES - LENGTH_BYTES));
      total += length;
      start += (length + 3) & ~3;
      if (length > longest) longest = length;
    }
    this.stringBytes += total;
    this.#moved = SLOT_BYTES - LENGTH_BYTES;
    this.#longest = longest;
  }

  #readPacket(strings: LaneStrings): void {
    const { lanes } = this;
    const slots = this.#ints;
    const base = this.#base;
    const moved = this.#moved;
    for (let i = 0; i < lanes.length; i++) {
      const lane = lanes[i] as number;
      const bytes = Math.min(strings.length(lane) - moved, SLOT_BYTES);
      copyWords(slots, base + lane * SLOT_INTS, strings.words, (strings.start(lane) + moved) >> 2, bytes);
    }
    this.#moved += SLOT_BYTES;
  }

  /** Writes each lane's next bytes, from `offset` in its slot on. The idle mark stays wherever they do not reach. */
  #writePacket({ buffer: { data }, bounds }: OutgoingStrings, offset: number): void {
    const { lanes } = this;
    const slots = this.#ints;
    const first = this.#base + offset / 4;
    const moved = this.#moved;
    const room = SLOT_BYTES - offset;
    this.#moved += room;
    if (this.#moved >= this.#longest) this.#markIdle();
    this.#replyCoversMark = true;

    for (let i = 0; i < lanes.length; i++) {
      let from = (bounds[i] as number) + moved;
      let to = first + (lanes[i] as number) * SLOT_INTS;
      const end = Math.min(bounds[i + 1] as number, from + room);
      for (; from + 4 <= end; from += 4) slots[to++] = data.getInt32(from, true);
      if (from < end) {
        const beyond = -1 << (8 * (end - from));
        slots[to] = (data.getInt32(from, true) & ~beyond) | (IDLE_MARK & beyond);
      }
    }
  }
}

/** Copies the words that hold `bytes` bytes. */
function copyWords(source: Int32Array, from: number, target: Int32Array, to: number, bytes: number): void {
  const count = (bytes + 3) >> 2;
  for (let i = 0; i < count; i++) target[to + i] = source[from + i] as number;
}

/** Marks every slot from `offset` on as idle. Slots fall on the same 64-byte grid for any lane count. */
export function markSlotsIdle(ints: Int32Array, offset: number): void {
  for (let at = offset / 4 + MARKED_WORD * 2 + 1; at < ints.length; at += SLOT_INTS) ints[at] = IDLE_MARK;
}
