import { checkLength, MAX_CALL_BYTES } from "../errors.ts";
import { type Exchange, wait } from "../exchange.ts";
import type { Port } from "../port.ts";
import type { CallTable, Context } from "./context.ts";
import type { Whence } from "./host.ts";
import type { OutputName } from "./output.ts";
import { EOF, type Stream } from "./stream.ts";

const NEWLINE = 10;
const NOTHING = new Uint8Array(0);
const WHENCES: readonly Whence[] = ["start", "current", "end"];
/** A count is only an upper bound, so a generous one is fine. No device has a buffer of this size. */
const MAX_READ_COUNT = 2 ** 40;

/** Reading, writing and positioning streams that are open. */
export function streamCalls({ output, streams }: Context) {
  function* writeOutput(port: Port, stream: OutputName, newline: boolean): Exchange {
    const strings = yield* port.receiveStrings();
    for (const lane of port.lanes) {
      if (output.congested) yield* output.awaitRoom();
      const buffer = output.bufferFor(stream);
      buffer.append(strings.bytes, strings.start(lane), strings.length(lane));
      if (newline) buffer.appendByte(NEWLINE);
      port.setInteger(lane, 0, strings.length(lane) + Number(newline));
    }
  }

  /** Reads for each lane in turn. Word 0 has the count and word 1 the stream. */
  function* readLanes(port: Port, read: (stream: Stream, count: number) => Exchange<Uint8Array>) {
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

  /** Answers each lane with what `answer` makes of the stream in word 0. */
  function eachStream(unknown: number, answer: (stream: Stream, port: Port, lane: number) => number) {
    return (port: Port): void => {
      const { lanes } = port;
      for (let i = 0; i < lanes.length; i++) {
        const lane = lanes[i] as number;
        const stream = streams.tagged(port, lane, 0);
        port.setInteger(lane, 0, stream ? answer(stream, port, lane) : unknown);
      }
    };
  }

  return {
    WRITE_TO_STDOUT: (port) => writeOutput(port, "stdout", false),
    WRITE_TO_STDERR: (port) => writeOutput(port, "stderr", false),
    WRITE_TO_STDOUT_NEWLINE: (port) => writeOutput(port, "stdout", true),

    *WRITE_TO_STREAM(port): Exchange {
      const files = port.lanes.map((lane) => streams.file(port, lane, 0));
      yield;
      const strings = yield* port.receiveStrings();
      for (const [i, lane] of port.lanes.entries()) {
        const file = files[i];
        const written = file !== undefined && (yield* file.write(strings.of(lane)));
        port.setInteger(lane, 0, written ? strings.length(lane) : 0);
      }
    },

    *READ_FROM_STREAM(port): Exchange {
      const results = yield* readLanes(port, (stream, count) => stream.read(count));
      yield* port.sendStrings(results);
      yield;
      for (const [i, lane] of port.lanes.entries()) port.setInteger(lane, 0, results[i]?.length ?? 0);
    },

    *READ_FGETS(port): Exchange {
      yield* port.sendStrings(yield* readLanes(port, readTerminatedLine));
    },

    UNGETC(port): void {
      for (const lane of port.lanes) {
        port.setInteger(lane, 0, streams.tagged(port, lane, 1)?.unget(port.int32(lane, 0)) ?? EOF);
      }
    },

    *FFLUSH(port): Exchange {
      yield* wait(output.flush());
      for (const lane of port.lanes) {
        streams.file(port, lane, 0)?.sync();
        const known = port.size(lane, 0) === 0 || streams.tagged(port, lane, 0);
        port.setInteger(lane, 0, known ? 0 : EOF);
      }
    },

    FEOF: eachStream(0, (stream) => Number(stream.eof)),
    FERROR: eachStream(1, (stream) => Number(stream.error)),
    CLEARERR: eachStream(0, clearFlags),
    FSEEK: eachStream(-1, seekOrTell),
    FTELL: eachStream(-1, (stream) => stream.tell()),
  } satisfies CallTable;
}

function* readTerminatedLine(stream: Stream, size: number): Exchange<Uint8Array> {
  const line = size > 0 ? yield* stream.readLine(size - 1) : undefined;
  if (!line) return NOTHING;
  const terminated = new Uint8Array(line.length + 1);
  terminated.set(line);
  return terminated;
}

function clearFlags(stream: Stream): number {
  stream.eof = false;
  stream.error = false;
  return 0;
}

/** The device's `ftell` sends this opcode too, but with no `int` in word 2: see the idle mark in `Port`. */
function seekOrTell(stream: Stream, port: Port, lane: number): number {
  const code = port.int32(lane, 2);
  if (port.high32(lane, 2) !== code >> 31) return stream.tell();
  const whence = WHENCES[code];
  const offset = Number(BigInt.asIntN(64, port.uint64(lane, 1)));
  return whence && Number.isSafeInteger(offset) && stream.seek(offset, whence) ? 0 : -1;
}
