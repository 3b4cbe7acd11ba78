/** Takes the text of all of a wave's lanes to where it goes. Writing bytes and `printf` both end here. */

import type { ByteBuffer } from "../byte-buffer.ts";
import type { Exchange } from "../exchange.ts";
import type { Port } from "../port.ts";
import { type Output, type OutputName, PIECE_BYTES } from "./output.ts";
import type { Stream } from "./stream.ts";
import type { StreamTable } from "./stream-table.ts";

/** Appends one lane's text, and returns what its call returns. `index` counts the active lanes. */
export type LaneText = (out: ByteBuffer, lane: number, index: number) => number;

export function* writeToOutput(port: Port, output: Output, stream: OutputName, text: LaneText): Exchange {
  const count = port.lanes.length;
  for (let next = 0; next < count; next = appendLanes(port, output.bufferFor(stream), text, next, count)) {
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
  text: LaneText,
  failure: number,
): Exchange {
  for (let first = 0, end = 0; first < files.length; first = end) {
    const file = files[first];
    end = first + 1;
    while (end < files.length && files[end] === file) end++;
    if (file) {
      end = appendLanes(port, file.startWrite(), text, first, end);
      const written = file.finishWrite();
      if (written instanceof Promise ? yield written : written) continue;
    }
    for (let i = first; i < end; i++) reply(port, port.lanes[i] as number, failure);
  }
}

/** Appends the text of the active lanes from `first` to `end`, until `out` holds a piece. Returns how far it got. */
function appendLanes(port: Port, out: ByteBuffer, text: LaneText, first: number, end: number): number {
  const { lanes } = port;
  let index = first;
  do {
    const lane = lanes[index] as number;
    reply(port, lane, text(out, lane, index));
  } while (++index < end && out.length < PIECE_BYTES);
  return index;
}

function reply(port: Port, lane: number, result: number): void {
  port.setHalves(lane, 0, result, result >> 31);
}
