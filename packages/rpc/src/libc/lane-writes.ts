/** Takes the text of all of a wave's lanes to where it goes. Writing bytes and `printf` both end here. */

import type { ByteBuffer } from "../byte-buffer.ts";
import type { Exchange } from "../exchange.ts";
import { FIRST_PACKET_BYTES, LENGTH_INTS, SLOT_INTS } from "../layout.ts";
import type { Port } from "../port.ts";
import type { LaneStrings } from "../strings.ts";
import { type Output, type OutputName, PIECE_BYTES } from "./output.ts";
import type { Stream } from "./stream.ts";
import type { StreamTable } from "./stream-table.ts";

const NEWLINE = 10;

/**
 * Appends the text of the active lanes from the `first`th up to the `end`th, and writes what their calls return. It may
 * stop early once `out` holds a piece, and returns how far it got.
 */
export type WaveText = (out: ByteBuffer, first: number, end: number) => number;

/** The text of strings that have been received. With `newline`, one follows each. */
export function textOfStrings(port: Port, strings: LaneStrings, newline: boolean): WaveText {
  return (out, first, end) => {
    let index = first;
    do {
      const lane = port.lanes[index] as number;
      const length = strings.length(lane);
      out.appendRange(strings.data, strings.start(lane), length);
      if (newline) out.appendByte(NEWLINE);
      port.setHalves(lane, 0, newline ? length + 1 : length, 0);
    } while (++index < end && out.length < PIECE_BYTES);
    return index;
  };
}

/** Does what a `WaveText` does for strings that lie whole in the packet in hand, straight from the slots. */
export function appendFromSlots(
  port: Port,
  out: ByteBuffer,
  first: number,
  end: number,
  newline: boolean,
): number {
  const { lanes, ints, base } = port;
  const extra = newline ? 1 : 0;
  const start = out.extend((end - first) * (FIRST_PACKET_BYTES + 1));
  const { data } = out;
  let to = start;
  for (let i = first; i < end; i++) {
    const slot = base + (lanes[i] as number) * SLOT_INTS;
    // The length was checked, but a broken device may have changed it since.
    const length = Math.min((ints[slot] as number) & 63, FIRST_PACKET_BYTES);
    for (let done = 0, from = slot + LENGTH_INTS; done < length; done += 4) {
      data.setInt32(to + done, ints[from++] as number, true);
    }
    to += length + extra;
    // Without a newline, the length that the device sent is the answer already.
    if (!newline) continue;
    data.setUint8(to - 1, NEWLINE);
    ints[slot] = length + 1;
  }
  out.length = to;
  port.stringBytes += to - start - (end - first) * extra;
  return end;
}

export function* writeToOutput(port: Port, output: Output, stream: OutputName, text: WaveText): Exchange {
  const count = port.lanes.length;
  for (let next = 0; next < count; next = text(output.bufferFor(stream), next, count)) {
    if (output.congested) yield* output.awaitRoom();
  }
}

/** The file that each active lane names in its first word. */
export function filesOf(port: Port, streams: StreamTable): (Stream | undefined)[] {
  const { lanes } = port;
  const files = new Array<Stream | undefined>(lanes.length);
  for (let i = 0; i < lanes.length; i++) files[i] = streams.file(port, lanes[i] as number, 0);
  return files;
}

/** Neighbouring lanes that name the same file share one write. If it fails, their calls return `failure`. */
export function* writeToFiles(
  port: Port,
  files: readonly (Stream | undefined)[],
  text: WaveText,
  failure: number,
): Exchange {
  for (let first = 0, end = 0; first < files.length; first = end) {
    const file = files[first];
    end = first + 1;
    while (end < files.length && files[end] === file) end++;
    if (file) {
      end = text(file.startWrite(), first, end);
      const written = file.finishWrite();
      if (written instanceof Promise ? yield written : written) continue;
    }
    for (let i = first; i < end; i++) port.setInteger(port.lanes[i] as number, 0, failure);
  }
}
