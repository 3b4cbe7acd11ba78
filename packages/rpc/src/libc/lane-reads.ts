/** Reads for all of a wave's lanes, into the strings of one reply. */

import { checkLength, MAX_CALL_BYTES } from "../errors.ts";
import type { Exchange } from "../exchange.ts";
import { FIRST_PACKET_BYTES, LENGTH_INTS, SLOT_INTS } from "../layout.ts";
import type { OutgoingStrings } from "../outgoing-strings.ts";
import { IDLE_MARK, MARKED_INT, type Port } from "../port.ts";
import type { ReadAhead } from "./read-ahead.ts";
import type { Stream } from "./stream.ts";
import type { StreamTable } from "./stream-table.ts";

/** A count is only an upper bound, so a generous one is fine. No device has a buffer of this size. */
const MAX_READ_COUNT = 2 ** 40;
/** A file never makes a read wait, so a long read gives the event loop a turn after this many fills. */
const FILLS_PER_TURN = 256;

/** `bytes` reads as `fread` does. `line` reads as `fgets` does, and gives an empty string where that gives null. */
export type ReadKind = "bytes" | "line";

/** Reads for each lane in turn, and sends what it got. Word 0 has the count and word 1 the stream. */
export function* readLanes(port: Port, streams: StreamTable, kind: ReadKind): Exchange<OutgoingStrings> {
  const reply = port.startReply();
  readCounts(port, reply.lengths);
  if (kind === "line") readShortLines(port, streams, reply);
  let starved = readWhileBuffered(port, streams, kind, reply, false);
  for (let fills = 1; starved; fills++) {
    if (fills % FILLS_PER_TURN === 0) yield new Promise((resolve) => setTimeout(resolve));
    const filling = starved.fill(streams.readAheadBytes);
    const cameMore = filling instanceof Promise ? yield filling : filling;
    starved = readWhileBuffered(port, streams, kind, reply, !cameMore);
  }
  if (port.sendRest(reply)) yield;
  return reply;
}

/** Serves lanes for as long as each one's line has been read ahead and fits in its slot, which is the common case. */
function readShortLines(port: Port, streams: StreamTable, reply: OutgoingStrings): void {
  const { lanes, ints, base } = port;
  const { lengths } = reply;
  let stream: Stream | undefined;
  let handleLow = 0;
  let handleHigh = 0;
  let bytes = 0;
  let index = reply.count;
  for (; index < lanes.length; index++) {
    const lane = lanes[index] as number;
    const slot = base + lane * SLOT_INTS;
    const text = slot + LENGTH_INTS;
    if (ints[text] !== handleLow || ints[text + 1] !== handleHigh) {
      handleLow = ints[text] as number;
      handleHigh = ints[text + 1] as number;
      stream = streams.tagged(port, lane, 1);
    }
    if (stream === undefined) break;
    ints[slot + MARKED_INT] = IDLE_MARK;
    const length = stream.ahead.copyLine(
      Math.min(lengths[index] as number, FIRST_PACKET_BYTES) - 1,
      ints,
      text,
    );
    if (length === 0) {
      // The search has written over the handle.
      ints[text] = handleLow;
      ints[text + 1] = handleHigh;
      break;
    }
    ints[slot] = length;
    ints[slot + 1] = 0;
    lengths[index] = length;
    bytes += length;
  }
  reply.count = index;
  port.stringBytes += bytes;
}

/**
 * Serves the lanes that `reply` lacks, up to one whose stream must read ahead first, and returns that stream. A lane
 * takes nothing until it can finish, so it gets bytes that lie together. With `firstIsAtEnd`, the first takes what there is.
 */
function readWhileBuffered(
  port: Port,
  streams: StreamTable,
  kind: ReadKind,
  reply: OutgoingStrings,
  firstIsAtEnd: boolean,
): Stream | undefined {
  const { lanes } = port;
  for (let i = reply.count, atEnd = firstIsAtEnd; i < lanes.length; i++, atEnd = false) {
    const lane = lanes[i] as number;
    const stream = streams.tagged(port, lane, 1) ?? streams.unreadable;
    const { ahead } = stream;
    const count = reply.lengths[i] as number;
    const limit = kind === "line" ? count - 1 : count;
    const line = kind === "line" ? ahead.lineLength(limit) : 0;
    if (line === 0 && ahead.length < limit && !atEnd) return stream;

    const length = line || Math.max(Math.min(limit, ahead.length), 0);
    if (kind === "line" && (length > 0 || count === 1)) sendTerminated(port, reply, ahead, length);
    else port.addToReply(reply, ahead.buffer.data, ahead.take(length), length);
  }
  return undefined;
}

/** Borrows the byte after the line for its NUL. */
function sendTerminated(port: Port, reply: OutgoingStrings, ahead: ReadAhead, length: number): void {
  const { data } = ahead.buffer;
  const from = ahead.take(length);
  const borrowed = data.getUint8(from + length);
  data.setUint8(from + length, 0);
  port.addToReply(reply, data, from, length + 1);
  data.setUint8(from + length, borrowed);
}

/** Each count waits where its string's length will go. In a loop this short, the processor fetches the slots side by side. */
function readCounts(port: Port, counts: Int32Array): void {
  const { lanes } = port;
  for (let i = 0; i < lanes.length; i++) counts[i] = countOf(port, lanes[i] as number);
}

/** A count over the limit becomes one that is just over it, which is an error only if the stream has that much. */
function countOf(port: Port, lane: number): number {
  const low = port.int32(lane, 0);
  if (port.high32(lane, 0) === 0 && low >= 0) return Math.min(low, MAX_CALL_BYTES + 1);
  checkLength(port.size(lane, 0), MAX_READ_COUNT);
  return MAX_CALL_BYTES + 1;
}
