import { checkLength, MAX_CALL_BYTES } from "../errors.ts";
import { type Exchange, wait } from "../exchange.ts";
import type { Port } from "../port.ts";
import type { CallTable, Context } from "./context.ts";
import type { Whence } from "./host.ts";
import type { Output, OutputName } from "./output.ts";
import { EOF, type Stream } from "./stream.ts";

const NEWLINE = 10;
const NOTHING = new Uint8Array(0);
const WHENCES: readonly Whence[] = ["start", "current", "end"];
/** A count is only an upper bound, so a generous one is fine. No device has a buffer of this size. */
const MAX_READ_COUNT = 2 ** 40;

/** Reading, writing and positioning streams that are open. */
export const streamCalls = {
  WRITE_TO_STDOUT: (port, { output }) => writeOutput(port, output, "stdout", false),
  WRITE_TO_STDERR: (port, { output }) => writeOutput(port, output, "stderr", false),
  WRITE_TO_STDOUT_NEWLINE: (port, { output }) => writeOutput(port, output, "stdout", true),

  *WRITE_TO_STREAM(port, { streams }): Exchange {
    const files = port.lanes.map((lane) => streams.file(port, lane, 0));
    yield;
    const strings = yield* port.receiveStrings();
    for (const [i, lane] of port.lanes.entries()) {
      const file = files[i];
      const written = file !== undefined && (yield* file.write(strings.of(lane)));
      port.setInteger(lane, 0, written ? strings.length(lane) : 0);
    }
  },

  *READ_FROM_STREAM(port, context): Exchange {
    const results = yield* readLanes(port, context, (stream, count) => stream.read(count));
    yield* port.sendStrings(results);
    yield;
    for (const [i, lane] of port.lanes.entries()) port.setInteger(lane, 0, results[i]?.length ?? 0);
  },

  *READ_FGETS(port, context): Exchange {
    yield* port.sendStrings(yield* readLanes(port, context, readTerminatedLine));
  },

  UNGETC(port, { streams }): void {
    for (const lane of port.lanes) {
      port.setInteger(lane, 0, streams.tagged(port, lane, 1)?.unget(port.int32(lane, 0)) ?? EOF);
    }
  },

  *FFLUSH(port, { output, streams }): Exchange {
    yield* wait(output.flush());
    for (const lane of port.lanes) {
      streams.file(port, lane, 0)?.sync();
      const known = port.size(lane, 0) === 0 || streams.tagged(port, lane, 0);
      port.setInteger(lane, 0, known ? 0 : EOF);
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

function* writeOutput(port: Port, output: Output, stream: OutputName, newline: boolean): Exchange {
  const strings = yield* port.receiveStrings();
  for (const lane of port.lanes) {
    if (output.congested) yield* output.awaitRoom();
    const buffer = output.bufferFor(stream);
    buffer.append(strings.bytes, strings.start(lane), strings.length(lane));
    if (newline) buffer.appendByte(NEWLINE);
    port.setHalves(lane, 0, strings.length(lane) + Number(newline), 0);
  }
}

/** Reads for each lane in turn. Word 0 has the count and word 1 the stream. */
function* readLanes(
  port: Port,
  { streams }: Context,
  read: (stream: Stream, count: number) => Exchange<Uint8Array>,
) {
  const results: Uint8Array[] = [];
  let total = 0;
  for (const lane of port.lanes) {
    const count = port.size(lane, 0);
    const stream = streams.tagged(port, lane, 1);
    checkLength(count, MAX_READ_COUNT);
    const bytes = stream ? yield* read(stream, Math.min(count, MAX_CALL_BYTES + 1)) : NOTHING;
    total += bytes.length;
    checkLength(total);
    results.push(bytes);
  }
  return results;
}

function* readTerminatedLine(stream: Stream, size: number): Exchange<Uint8Array> {
  const line = size > 0 ? yield* stream.readLine(size - 1) : undefined;
  if (!line) return NOTHING;
  const terminated = new Uint8Array(line.length + 1);
  terminated.set(line);
  return terminated;
}

/** The device's `ftell` sends this opcode too, but with no `int` in word 2: see the idle mark in `Port`. */
function seekOrTell(stream: Stream, port: Port, lane: number): number {
  const code = port.int32(lane, 2);
  if (port.high32(lane, 2) !== code >> 31) return stream.tell();
  const whence = WHENCES[code];
  const offset = Number(BigInt.asIntN(64, port.uint64(lane, 1)));
  return whence && Number.isSafeInteger(offset) && stream.seek(offset, whence) ? 0 : -1;
}
