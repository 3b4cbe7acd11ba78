import { Z_NO_FLUSH, Z_OK, Z_STREAM_END, ZStream, zlibInflate, zlibInflateInit } from "pako";
import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";

const FIELD = "zlib stream";
const INPUT_BYTES = 2 ** 16;
const OUTPUT_BYTES = 2 ** 20;

export function* expandZlib(input: Reader, size: number): Generator<Uint8Array, number> {
  const stream = new ZStream();
  zlibInflateInit(stream);
  for (let fed = 0; ; ) {
    if (stream.avail_in === 0) {
      // Asking for a byte when none is left reports a stream that was cut short.
      stream.avail_in = Math.min(INPUT_BYTES, Math.max(1, input.size - fed));
      stream.input = input.bytes(fed, stream.avail_in, FIELD);
      stream.next_in = 0;
      fed += stream.avail_in;
    }
    const output = new Uint8Array(Math.min(OUTPUT_BYTES, size + 1));
    stream.output = output;
    stream.avail_out = output.length;
    stream.next_out = 0;

    const status = zlibInflate(stream, Z_NO_FLUSH);
    const taken = fed - stream.avail_in;
    if (status !== Z_OK && status !== Z_STREAM_END) {
      throw corrupt(input.place(taken, FIELD), `is damaged (${stream.msg || "it needs a dictionary"})`);
    }
    yield output.subarray(0, stream.next_out);
    if (status === Z_STREAM_END) return taken;
  }
}
