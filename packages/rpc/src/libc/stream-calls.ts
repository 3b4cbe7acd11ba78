import { type Exchange, wait } from "../exchange.ts";
import type { Port } from "../port.ts";
import type { CallTable } from "./context.ts";
import type { Whence } from "./host.ts";
import { readLanes } from "./lane-reads.ts";
import {
  appendFromSlots,
  filesOf,
  textOfStrings,
  type WaveText,
  writeToFiles,
  writeToOutput,
} from "./lane-writes.ts";
import type { Output, OutputName } from "./output.ts";
import { EOF, type Stream } from "./stream.ts";

const WHENCES: readonly Whence[] = ["start", "current", "end"];

/** Reading, writing and positioning streams that are open. */
export const streamCalls = {
  WRITE_TO_STDOUT: (port, { output }) => writeOutput(port, output, "stdout", false),
  WRITE_TO_STDERR: (port, { output }) => writeOutput(port, output, "stderr", false),
  WRITE_TO_STDOUT_NEWLINE: (port, { output }) => writeOutput(port, output, "stdout", true),

  *WRITE_TO_STREAM(port, { streams }): Exchange {
    const files = filesOf(port, streams);
    yield;
    const text: WaveText = port.holdsWholeStrings()
      ? (out, first, end) => appendFromSlots(port, out, first, end, false)
      : textOfStrings(port, yield* port.receiveStrings(), false);
    yield* writeToFiles(port, files, text, 0);
  },

  *READ_FROM_STREAM(port, { streams }): Exchange {
    const { lengths } = yield* readLanes(port, streams, "bytes");
    yield;
    const { lanes } = port;
    for (let i = 0; i < lanes.length; i++) port.setHalves(lanes[i] as number, 0, lengths[i] as number, 0);
  },

  READ_FGETS: (port, { streams }) => readLanes(port, streams, "line"),

  UNGETC(port, { streams }): void {
    for (const lane of port.lanes) {
      const result = streams.tagged(port, lane, 1)?.unget(port.int32(lane, 0)) ?? EOF;
      port.setHalves(lane, 0, result, result >> 31);
    }
  },

  *FFLUSH(port, { output, streams }): Exchange {
    yield* wait(output.flush());
    for (const lane of port.lanes) {
      const stream = streams.file(port, lane, 0);
      const all = port.size(lane, 0) === 0;
      const flushed = all ? streams.flushAll() : (stream?.flush() ?? streams.tagged(port, lane, 0));
      port.setInteger(lane, 0, flushed ? 0 : EOF);
    }
  },

  FEOF(port, { streams }): void {
    for (const lane of port.lanes) port.setHalves(lane, 0, streams.tagged(port, lane, 0)?.eof ? 1 : 0, 0);
  },

  FERROR(port, { streams }): void {
    for (const lane of port.lanes)
      port.setHalves(lane, 0, streams.tagged(port, lane, 0)?.error === false ? 0 : 1, 0);
  },

  CLEARERR(port, { streams }): void {
    for (const lane of port.lanes) streams.tagged(port, lane, 0)?.clearFlags();
  },

  FSEEK(port, { streams }): void {
    for (const lane of port.lanes) {
      const stream = streams.tagged(port, lane, 0);
      port.setInteger(lane, 0, stream ? seekOrTell(stream, port, lane) : -1);
    }
  },

  FTELL(port, { streams }): void {
    for (const lane of port.lanes) port.setInteger(lane, 0, streams.tagged(port, lane, 0)?.tell() ?? -1);
  },
} satisfies CallTable;

/** Short strings are most common, and unless the reader is slow they need no exchange. */
function writeOutput(port: Port, output: Output, stream: OutputName, newline: boolean): Exchange | undefined {
  if (output.congested || !port.holdsWholeStrings()) return receiveAndWrite(port, output, stream, newline);
  appendFromSlots(port, output.bufferFor(stream), 0, port.lanes.length, newline);
  return undefined;
}

function* receiveAndWrite(port: Port, output: Output, stream: OutputName, newline: boolean): Exchange {
  yield* writeToOutput(port, output, stream, textOfStrings(port, yield* port.receiveStrings(), newline));
}

/** The device's `ftell` sends this opcode too, but with no `int` in word 2: see the idle mark in `Port`. */
function seekOrTell(stream: Stream, port: Port, lane: number): number {
  const code = port.int32(lane, 2);
  if (port.high32(lane, 2) !== code >> 31) return stream.tell();
  const whence = WHENCES[code];
  const offset = Number(BigInt.asIntN(64, port.uint64(lane, 1)));
  return whence && Number.isSafeInteger(offset) && stream.seek(offset, whence) ? 0 : -1;
}
