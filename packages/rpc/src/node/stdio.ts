import { fstatSync, readFileSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import type { Sink, Source } from "../libc/host.ts";
import { RegularFile } from "./files.ts";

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

export function writableSink(stream: Writable): Sink {
  return {
    write: (bytes) =>
      new Promise((resolve, reject) => {
        // A stream reports a failure twice, and the event would end the process if nobody listened.
        stream.once("error", reject);
        // The copy is because streams such as PassThrough keep a chunk after they have called back.
        stream.write(Buffer.from(bytes), (error) => {
          if (error) return reject(error);
          stream.off("error", reject);
          resolve();
        });
      }),
  };
}

/** This process's stdin. It is not touched until the program reads it, and it can seek if it is a file. */
export function descriptorSource(): Source & Disposable {
  if (fstatSync(0).isFile()) {
    return Object.assign(new RegularFile(0, { position: offsetOfStdin() }), { [Symbol.dispose]() {} });
  }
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
  // Node's own stream for a file drops the rest of a short write, which is how a full disk first shows.
  if (fstatSync(fd).isFile()) return new RegularFile(fd);
  return { write: (bytes) => writableSink(process[name]).write(bytes) };
}

function offsetOfStdin(): number {
  try {
    return Number(/^pos:\s*(\d+)/.exec(readFileSync("/proc/self/fdinfo/0", "latin1"))?.[1] ?? 0);
  } catch {
    return 0;
  }
}
