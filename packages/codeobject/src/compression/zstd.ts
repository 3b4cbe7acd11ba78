import { ZSTDDecoder } from "zstddec/stream";
import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";
import type { Codec } from "./codec.ts";

const FIELD = "zstd frame";
const MAGIC = "\x28\xb5\x2f\xfd";
const RLE_BLOCK = 1;

/** Up to this size a frame is expanded at once, which is faster. Beyond it, only a window is kept in memory. */
const WHOLE_FRAME_BYTES = 2 ** 26;
const INPUT_BYTES = 2 ** 20;

/** Finds where a frame ends from its block headers (RFC 8878, section 3.1.1). */
function frameSize(input: Reader): number {
  input.check(0, MAGIC.length, FIELD);
  if (!input.matches(0, MAGIC)) throw corrupt(input.place(0, FIELD), "has the wrong magic");
  const descriptor = input.u8(4, "Frame_Header_Descriptor");
  const singleSegment = (descriptor >> 5) & 1;
  const dictionaryIdBytes = (1 << (descriptor & 3)) >> 1;
  const contentSizeBytes = descriptor >> 6 ? 1 << (descriptor >> 6) : singleSegment;
  const checksumBytes = descriptor & 4;

  let at = 6 - singleSegment + dictionaryIdBytes + contentSizeBytes;
  for (let last = false; !last; ) {
    const header = input.u16(at, "Block_Header") | (input.u8(at + 2, "Block_Header") << 16);
    if (header === 0) throw corrupt(input.place(at, "Block_Header"), "is blank");
    last = (header & 1) === 1;
    at += 3 + (((header >> 1) & 3) === RLE_BLOCK ? 1 : header >> 3);
  }
  return at + checksumBytes;
}

function* stream(decoder: ZSTDDecoder, frame: Reader): Generator<Uint8Array> {
  let fed = 0;
  let stalls = 0;
  function* pieces(): Generator<Uint8Array> {
    for (; fed < frame.size; fed += INPUT_BYTES) {
      stalls = 0;
      yield frame.bytes(fed, Math.min(INPUT_BYTES, frame.size - fed), FIELD);
    }
  }

  const output = decoder.decodeStreaming(pieces());
  // The library shows damage only by making no progress, or by an exception once its input has run out.
  function next(): Uint8Array | undefined {
    let step: IteratorResult<Uint8Array> | undefined;
    try {
      step = output.next();
    } catch (error) {
      if (fed < frame.size) throw error;
    }
    if (step?.done) return undefined;
    if (step && (step.value.length > 0 || ++stalls <= 2)) return step.value;
    throw corrupt(frame.place(Math.min(fed, frame.size), FIELD), "is damaged");
  }
  for (let piece = next(); piece; piece = next()) yield piece;
}

export async function loadZstd(): Promise<Codec> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return function* expandZstd(input, size) {
    const frame = input.slice(0, frameSize(input), FIELD);
    if (size > WHOLE_FRAME_BYTES || frame.size > WHOLE_FRAME_BYTES) yield* stream(decoder, frame);
    // Damage leaves the result short. A size of 0 would tell the library to trust the frame's own.
    else yield decoder.decode(frame.bytes(0, frame.size, FIELD), Math.max(1, size));
    return frame.size;
  };
}
