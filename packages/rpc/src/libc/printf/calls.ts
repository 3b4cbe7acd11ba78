import type { Exchange } from "../../exchange.ts";
import type { Port } from "../../port.ts";
import type { CallTable, Context } from "../context.ts";
import { filesOf, type WaveText, writeToFiles, writeToOutput } from "../lane-writes.ts";
import { type OutputName, PIECE_BYTES } from "../output.ts";
import type { Format } from "./format.ts";
import { FormatCache } from "./format-cache.ts";
import { render } from "./render.ts";
import { type Request, receiveRequest } from "./request.ts";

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
  yield* writeToOutput(port, context.output, stream, textOf(port, request, context));
}

function* toFile(port: Port, context: Context, cache: FormatCache): Exchange {
  const files = filesOf(port, context.streams);
  yield;
  const request = yield* receiveRequest(port, cache);
  yield* writeToFiles(port, files, textOf(port, request, context), -1);
}

function textOf(port: Port, request: Request, { nullPointer }: Context): WaveText {
  return (out, first, end) => {
    let index = first;
    do {
      const lane = port.lanes[index] as number;
      const result = render(out, request, lane, request.formats[index] as Format, nullPointer);
      port.setHalves(lane, 0, result, result >> 31);
    } while (++index < end && out.length < PIECE_BYTES);
    return index;
  };
}
