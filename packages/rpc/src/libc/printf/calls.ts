import type { Exchange } from "../../exchange.ts";
import type { Port } from "../../port.ts";
import { ByteBuffer } from "../byte-buffer.ts";
import type { CallTable, Context } from "../context.ts";
import type { OutputName } from "../output.ts";
import type { Format } from "./format.ts";
import { FormatCache } from "./format-cache.ts";
import { render } from "./render.ts";
import { type Request, receiveRequest, STRING_WORD } from "./request.ts";

const aligned = new FormatCache(false);
const packed = new FormatCache(true);

/** The printf family. The device sends the format and its arguments, and the host makes the text. */
export const printfCalls = {
  PRINTF_TO_STDOUT: (port, context) => toOutput(port, context, aligned, "stdout"),
  PRINTF_TO_STDERR: (port, context) => toOutput(port, context, aligned, "stderr"),
  PRINTF_TO_STREAM: (port, context) => toFile(port, context, aligned),
  PRINTF_TO_STDOUT_PACKED: (port, context) => toOutput(port, context, packed, "stdout"),
  PRINTF_TO_STDERR_PACKED: (port, context) => toOutput(port, context, packed, "stderr"),
  PRINTF_TO_STREAM_PACKED: (port, context) => toFile(port, context, packed),
} satisfies CallTable;

function* toOutput(port: Port, context: Context, cache: FormatCache, stream: OutputName): Exchange {
  const request = yield* receiveRequest(port, cache);
  for (let next = 0; next < port.lanes.length; next = printWhileRoom(port, context, request, stream, next)) {
    if (context.output.congested) yield* context.output.awaitRoom();
  }
}

/** Prints the active lanes from the `first`th on, and returns how far it got. */
function printWhileRoom(
  port: Port,
  { output, nullPointer }: Context,
  request: Request,
  stream: OutputName,
  first: number,
): number {
  let i = first;
  for (; i < port.lanes.length && !output.congested; i++) {
    const lane = port.lanes[i] as number;
    reply(
      port,
      lane,
      render(output.bufferFor(stream), request, lane, request.formats[i] as Format, nullPointer),
    );
  }
  return i;
}

function* toFile(port: Port, { streams, nullPointer }: Context, cache: FormatCache): Exchange {
  const files = port.lanes.map((lane) => streams.file(port, lane, 0));
  yield;
  const request = yield* receiveRequest(port, cache);
  const text = new ByteBuffer(64);
  for (const [i, lane] of port.lanes.entries()) {
    const file = files[i];
    text.length = 0;
    const result = render(text, request, lane, request.formats[i] as Format, nullPointer);
    reply(port, lane, file && (yield* file.write(text.view())) ? result : -1);
  }
}

function reply(port: Port, lane: number, result: number): void {
  port.setHalves(lane, 0, result, result >> 31);
  port.setHalves(lane, STRING_WORD, 0, 0);
}
