import { ZSTDDecoder } from "zstddec/stream";
import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";
import type { Codec } from "./expansion.ts";

const FIELD = "zstd frame";
const MAGIC = 0xfd2fb528;
/** Its last four bits may be anything. */
const SKIPPABLE_MAGIC = 0x184d2a50;
const MAGIC_SIZE = 4;
const RLE_BLOCK = 1;

/** Up to this size a frame is expanded at once, which is faster. Beyond it, only a window is kept in memory. */
const WHOLE_FRAME_BYTES = 2 ** 26;
const INPUT_BYTES = 2 ** 20;

/** Finds where a frame ends from its block headers (RFC 8878, section 3.1.1). */
function frameSize(input: Reader): number {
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

function* expandFrame(decoder: ZSTDDecoder, frame: Reader, mostBytes: number): Generator<Uint8Array> {
  if (mostBytes > WHOLE_FRAME_BYTES || frame.size > WHOLE_FRAME_BYTES) yield* stream(decoder, frame);
  // Damage leaves the result short. A size of 0 would tell the library to trust the frame's own.
  else yield decoder.decode(frame.bytes(0, frame.size, FIELD), Math.max(1, mostBytes));
}

/** A stream is any number of frames. A skippable one holds only notes for other readers (section 3.1.2). */
export async function loadZstd(): Promise<Codec> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return function* expandZstd(input, size) {
    let at = 0;
    do {
      const magic = input.u32(at, FIELD);
      if (magic === MAGIC) {
        const frame = input.slice(at, frameSize(input.from(at, FIELD)), FIELD);
        yield* expandFrame(decoder, frame, size);
        at += frame.size;
      } else if (magic >>> 4 === SKIPPABLE_MAGIC >>> 4) {
        at += input.slice(at, 8 + input.u32(at + MAGIC_SIZE, "Frame_Size"), FIELD).size;
      } else if (at === 0) {
        throw corrupt(input.place(0, FIELD), "has the wrong magic");
      } else {
        break;
      }
    } while (at + MAGIC_SIZE <= input.size);
    return at;
  };
}
