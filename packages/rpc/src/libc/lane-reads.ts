/** Reads for all of a wave's lanes, into the strings of one reply. */

import type { ByteBuffer } from "../byte-buffer.ts";
import { checkLength, MAX_CALL_BYTES } from "../errors.ts";
import type { Exchange } from "../exchange.ts";
import type { OutgoingStrings } from "../outgoing-strings.ts";
import type { Port } from "../port.ts";
import type { ReadAhead } from "./read-ahead.ts";
import type { Stream } from "./stream.ts";
import type { StreamTable } from "./stream-table.ts";

/** A count is only an upper bound, so a generous one is fine. No device has a buffer of this size. */
const MAX_READ_COUNT = 2 ** 40;
/** A file never makes a read wait, so a long read gives the event loop a turn after this many fills. */
const FILLS_PER_TURN = 64;

/**
 * Moves one lane's bytes to `out`. If too few have been read ahead, it takes none and returns false, so each call gets
 * bytes that lie together. With `atEnd` no more will come, and it takes what there is.
 */
export type LaneRead = (ahead: ReadAhead, count: number, out: ByteBuffer, atEnd: boolean) => boolean;

export const readBytes: LaneRead = (ahead, count, out, atEnd) => {
  if (ahead.length < count && !atEnd) return false;
  ahead.moveTo(out, Math.min(count, ahead.length));
  return true;
};

/** Reads as `fgets` does into a buffer of `size` bytes. Where that gives null, the string is empty. */
export const readLine: LaneRead = (ahead, size, out, atEnd) => {
  if (size === 0) return true;
  const limit = size - 1;
  const line = ahead.lineLength(limit);
  if (line === 0 && ahead.length < limit && !atEnd) return false;
  const length = line || Math.min(limit, ahead.length);
  if (length === 0 && limit > 0) return true;
  ahead.moveTo(out, length);
  out.appendByte(0);
  return true;
};

/** Reads for each lane in turn. Word 0 has the count and word 1 the stream. */
export function* readLanes(port: Port, streams: StreamTable, read: LaneRead): Exchange<OutgoingStrings> {
  const reply = port.startReply();
  let starved = readWhileBuffered(port, streams, read, reply, false);
  for (let fills = 1; starved; fills++) {
    if (fills % FILLS_PER_TURN === 0) yield new Promise((resolve) => setTimeout(resolve));
    const atEnd = !(yield* starved.fill());
    starved = readWhileBuffered(port, streams, read, reply, atEnd);
  }
  return reply;
}

/** Serves the lanes that `reply` lacks, up to one whose stream must read ahead first, and returns that stream. */
function readWhileBuffered(
  port: Port,
  streams: StreamTable,
  read: LaneRead,
  reply: OutgoingStrings,
  firstIsAtEnd: boolean,
): Stream | undefined {
  const { lanes } = port;
  for (let atEnd = firstIsAtEnd; reply.count < lanes.length; atEnd = false) {
    const lane = lanes[reply.count] as number;
    const stream = streams.tagged(port, lane, 1);
    if (stream && !read(stream.ahead, countOf(port, lane), reply.buffer, atEnd)) return stream;
    reply.endString();
  }
  return undefined;
}

/** A count over the limit becomes one that is just over it, which is an error only if the stream has that much. */
function countOf(port: Port, lane: number): number {
  const count = port.size(lane, 0);
  checkLength(count, MAX_READ_COUNT);
  return Math.min(count, MAX_CALL_BYTES + 1) | 0;
}
