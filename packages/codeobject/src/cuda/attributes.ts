import { corrupt } from "../error.ts";
import type { Reader } from "../reader.ts";

/** The records of `.nv.info` sections that we use, named as `cuobjdump -elf` prints them. */
export const EIATTR = {
  MAX_THREADS: 0x05,
  PARAM_CBANK: 0x0a,
  EXTERNS: 0x0f,
  REQNTID: 0x10,
  FRAME_SIZE: 0x11,
  MIN_STACK_SIZE: 0x12,
  KPARAM_INFO: 0x17,
  CBANK_PARAM_SIZE: 0x19,
  REGCOUNT: 0x2f,
  CUDA_API_VERSION: 0x37,
  KPARAM_INFO_V2: 0x45,
  NUM_BARRIERS: 0x4c,
  ANNOTATIONS: 0x55,
} as const;

export interface Attribute {
  readonly id: number;
  readonly value: Reader;
}

/** Formats 1 to 3 keep their value in the record's last two bytes. In format 4 those give its length. */
const EIFMT_SVAL = 4;

export function* readAttributes(section: Reader): Generator<Attribute> {
  const records = section.load(0, section.size, "attributes");
  for (let at = 0; at < records.size; ) {
    const format = records.u8(at, "attribute format");
    if (format < 1 || format > EIFMT_SVAL) throw corrupt(records.place(at, "attribute format"), "is unknown");
    const id = records.u8(at + 1, "attribute");
    const size = format === EIFMT_SVAL ? records.u16(at + 2, "attribute size") : 0;
    const [start, length] = format === EIFMT_SVAL ? [at + 4, size] : [at + 2, 2];
    yield { id, value: records.slice(start, length, "attribute value") };
    at += 4 + size;
  }
}
