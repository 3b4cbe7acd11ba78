import { corrupt, overLimit } from "../error.ts";
import { limits } from "../limits.ts";
import type { Reader } from "../reader.ts";

const FIELD = "LZ4 block";
const MIN_MATCH = 4;

/** Up to this length, a loop copies faster than a call. */
const SHORT_COPY = 32;

/** One bare LZ4 block, as fatbins hold. The JavaScript libraries for it do not check their input. */
export function* expandLz4(block: Reader, size: number): Generator<Uint8Array, number> {
  if (size > limits.pieceBytes) throw overLimit(block.place(0, FIELD), "4 GiB in one piece");
  const input = block.bytes(0, block.size, FIELD);
  const output = new Uint8Array(size);
  let read = 0;
  let written = 0;

  function fail(problem: string): never {
    throw corrupt(block.place(read, FIELD), problem);
  }
  const next = () => input[read++] ?? fail("ends early");

  /** The largest value of a token's half means that more length follows. */
  function lengthFrom(half: number): number {
    let length = half;
    for (let more = half === 15; more; ) {
      const byte = next();
      length += byte;
      more = byte === 255;
    }
    return length;
  }

  while (written < size) {
    const token = next();
    const literals = lengthFrom(token >> 4);
    if (read + literals > input.length) fail("ends early");
    if (written + literals > size) fail("expands to more than its stated size");
    if (literals > SHORT_COPY) output.set(input.subarray(read, read + literals), written);
    else for (let i = 0; i < literals; i++) output[written + i] = input[read + i] ?? 0;
    read += literals;
    written += literals;
    if (written === size) break;

    const distance = next() | (next() << 8);
    const end = written + lengthFrom(token & 15) + MIN_MATCH;
    if (distance === 0 || distance > written) fail("refers to bytes before its start");
    if (end > size) fail("expands to more than its stated size");
    // A match may overlap what it writes, so it is copied forwards.
    for (; written < end; written++) output[written] = output[written - distance] ?? 0;
  }
  yield output;
  return read;
}
