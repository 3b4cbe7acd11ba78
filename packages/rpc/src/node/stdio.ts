import { constants, openSync, writeSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import type { Sink, Source } from "../libc/host.ts";
import { RegularFile } from "./files.ts";
import { statDescriptor } from "./stat.ts";
import { stdinFile } from "./stdin-file.ts";

/** Reads from `stream` only as the program asks. Disposing leaves the stream paused, with what was not read. */
export function readableSource(stream: Readable): Source & Disposable {
  let failure: unknown;
  let wake = () => {};
  const onChange = () => wake();
  const onError = (error: unknown) => {
    failure = error;
    wake();
  };
  const listeners = Object.entries({ readable: onChange, end: onChange, close: onChange, error: onError });
  for (const [event, listener] of listeners) stream.on(event, listener);

  return {
    async read(into) {
      for (;;) {
        if (failure ?? stream.errored) throw failure ?? stream.errored;
        const chunk: Uint8Array | string | null = stream.read();
        if (chunk === null) {
          if (stream.readableEnded || stream.destroyed) return 0;
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        } else if (chunk.length > 0) {
          const bytes =
            typeof chunk === "string" ? Buffer.from(chunk, stream.readableEncoding ?? "utf8") : chunk;
          if (bytes.length > into.length) stream.unshift(bytes.subarray(into.length));
          into.set(bytes.subarray(0, into.length));
          return Math.min(bytes.length, into.length);
        }
      }
    },
    [Symbol.dispose]() {
      for (const [event, listener] of listeners) stream.off(event, listener);
      stream.pause();
    },
  };
}

/** A stream tells only of whole writes. Steps of this size are small enough that a slow reader is seen to make progress. */
const STEP_BYTES = 16 * 1024;
const NEWLINE = 10;

/** Runs that share a destination take turns, or their steps would cut into each other's text. */
const lastWrites = new WeakMap<object, Promise<void>>();

function takingTurns(
  destination: object,
  send: (bytes: Buffer, onProgress?: () => void) => Promise<void>,
): Sink {
  return {
    write(bytes, onProgress) {
      // The bytes are copied because streams such as PassThrough keep a chunk after they have called back.
      const start = () => send(Buffer.from(bytes), onProgress);
      const write = (lastWrites.get(destination)?.then(start, start) ?? start()).finally(() => {
        if (lastWrites.get(destination) === write) lastWrites.delete(destination);
      });
      lastWrites.set(destination, write);
      return write;
    },
  };
}

/** Sends a program's output to a stream, and waits while that is full. */
export function writableSink(stream: Writable): Sink {
  return takingTurns(stream, (bytes, onProgress) => writeInSteps(stream, bytes, onProgress));
}

/** A step ends with a line where it can, since the stream's owner may write between two. */
function writeInSteps(stream: Writable, bytes: Buffer, onProgress: (() => void) | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    const step = (rest: Buffer): void => {
      const end =
        rest.length <= STEP_BYTES ? rest.length : rest.lastIndexOf(NEWLINE, STEP_BYTES) + 1 || STEP_BYTES;
      stream.write(rest.subarray(0, end), (error) => {
        if (error) return reject(error);
        onProgress?.();
        if (end < rest.length) return nextStep(rest.subarray(end));
        stream.off("error", reject);
        resolve();
      });
    };
    // Inside the stream's callback, nobody else would catch what its `write` throws.
    const nextStep = (rest: Buffer): void => {
      try {
        step(rest);
      } catch (error) {
        reject(error);
      }
    };
    // A stream reports a failure twice, and the event would end the process if nobody listened.
    stream.once("error", reject);
    step(bytes);
  });
}

/** This process's stdin. It is not touched until the program reads it, and it can seek if it is a file. */
export function descriptorSource(): Source & Disposable {
  if (statDescriptor(0).isFile()) return stdinFile();
  let source: (Source & Disposable) | undefined;
  return {
    read(into) {
      source ??= readableSource(process.stdin);
      return source.read(into);
    },
    [Symbol.dispose]: () => source?.[Symbol.dispose](),
  };
}

/** This process's stdout or stderr. */
export function descriptorSink(name: "stdout" | "stderr"): Sink {
  const fd = name === "stdout" ? 1 : 2;
  const stats = statDescriptor(fd);
  // Node's own stream for a file drops the rest of a short write, which is how a full disk first shows.
  if (stats.isFile()) return new RegularFile(fd);
  const sink = () =>
    (stats.isCharacterDevice() && deviceSink(fd, Number(stats.rdev))) || writableSink(process[name]);
  return { write: (bytes, onProgress) => sink().write(bytes, onProgress) };
}

/** Linux's number for /dev/ptmx, which gives a new terminal each time that it is opened. */
const TERMINAL_MASTER = 0x502;

/** There is one sink for each device, so that stdout and stderr keep their order on a terminal. */
const deviceSinks = new Map<number, Sink | undefined>();

/**
 * Node's own stream for a terminal blocks the thread while the terminal takes nothing, and with it every timer and
 * signal handler. Through /proc the device can be opened again not to block, which affects no other process.
 */
function deviceSink(fd: number, device: number): Sink | undefined {
  if (device === TERMINAL_MASTER || deviceSinks.has(device)) return deviceSinks.get(device);
  try {
    const { O_WRONLY, O_NONBLOCK, O_NOCTTY } = constants;
    deviceSinks.set(device, pollingSink(openSync(`/proc/self/fd/${fd}`, O_WRONLY | O_NONBLOCK | O_NOCTTY)));
  } catch {
    deviceSinks.set(device, undefined);
  }
  return deviceSinks.get(device);
}

const RETRY_MS = 1;

/** Writes to a descriptor that does not block. Like a stream, it keeps the process alive while text is waiting. */
function pollingSink(fd: number): Sink {
  return takingTurns({}, async (bytes, onProgress) => {
    for (let written = 0; written < bytes.length; ) {
      try {
        written += writeSync(fd, bytes, written);
        onProgress?.();
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  });
}
