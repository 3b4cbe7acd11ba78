import type { Exchange } from "../../exchange.ts";
import type { Port } from "../../port.ts";
import { ByteBuffer } from "../byte-buffer.ts";
import type { CallTable, Context } from "../context.ts";
import type { OutputName } from "../output.ts";
import type { Format } from "./format.ts";
import { FormatCache } from "./format-cache.ts";
import { render } from "./render.ts";
import { type Request, receiveRequest, STRING_WORD } from "./request.ts";

/** The printf family. The device sends the format and its arguments, and the host makes the text. */
export function printfCalls({ output, streams }: Context) {
  const aligned = new FormatCache(false);
  const packed = new FormatCache(true);

  function* toOutput(port: Port, cache: FormatCache, stream: OutputName): Exchange {
    const request = yield* receiveRequest(port, cache);
    for (let next = 0; next < port.lanes.length; next = printWhileRoom(port, request, stream, next)) {
      if (output.congested) yield* output.awaitRoom();
    }
  }

  /** Prints the active lanes from the `first`th on, and returns how far it got. */
  function printWhileRoom(port: Port, request: Request, stream: OutputName, first: number): number {
    let i = first;
    for (; i < port.lanes.length && !output.congested; i++) {
      const lane = port.lanes[i] as number;
      reply(port, lane, render(output.bufferFor(stream), request, lane, request.formats[i] as Format));
    }
    return i;
  }

  function* toFile(port: Port, cache: FormatCache): Exchange {
    const files = port.lanes.map((lane) => streams.file(port, lane, 0));
    yield;
    const request = yield* receiveRequest(port, cache);
    const text = new ByteBuffer(64);
    for (const [i, lane] of port.lanes.entries()) {
      const file = files[i];
      text.length = 0;
      const result = render(text, request, lane, request.formats[i] as Format);
      reply(port, lane, file && (yield* file.write(text.view())) ? result : -1);
    }
  }

  return {
    PRINTF_TO_STDOUT: (port) => toOutput(port, aligned, "stdout"),
    PRINTF_TO_STDERR: (port) => toOutput(port, aligned, "stderr"),
    PRINTF_TO_STREAM: (port) => toFile(port, aligned),
    PRINTF_TO_STDOUT_PACKED: (port) => toOutput(port, packed, "stdout"),
    PRINTF_TO_STDERR_PACKED: (port) => toOutput(port, packed, "stderr"),
    PRINTF_TO_STREAM_PACKED: (port) => toFile(port, packed),
  } satisfies CallTable;
}

function reply(port: Port, lane: number, result: number): void {
  port.setHalves(lane, 0, result, result >> 31);
  port.setHalves(lane, STRING_WORD, 0, 0);
}
