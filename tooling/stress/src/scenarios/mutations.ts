import { readFileSync, writeFileSync } from "node:fs";
import { readImage } from "@gpu/codeobject";
import { Random } from "@gpu-tooling/differential";
import { runHostile } from "../hostile.ts";
import type { Rig } from "../rig.ts";

const ORIGINALS = ["hello", "leaky", "tour-19"] as const;
const EDGES = [0, 1, 0x7f, 0x80, 0xff, 0x7fff, 0xffff, 0x7fff_ffff, 0x8000_0000, 0xffff_ffff];

/** Seeded mutations of real images. */
export function mutations(rig: Rig): Promise<string> {
  return runHostile(rig, (own, seed) => {
    const random = new Random(seed);
    const original = readFileSync(own.target.images[random.pick(ORIGINALS)]);
    const { bytes, changes } = mutate(original, random);
    writeFileSync(own.path("image"), bytes);
    own.note = changes.join(", ");
    return { image: "image", args: [] };
  });
}

/** Each part of the file is as likely to be hit as any other, so the small tables get their share. */
function mutate(original: Uint8Array, random: Random): { bytes: Buffer; changes: string[] } {
  const bytes = Buffer.from(original);
  if (random.oneIn(32)) {
    const length = random.below(bytes.length);
    return { bytes: bytes.subarray(0, length), changes: [`cut to ${length} bytes`] };
  }
  const parts = partsOf(bytes);
  const changes = Array.from({ length: 1 + random.below(4) }, () => {
    const { name, offset, size } = random.pick(parts);
    const at = Math.min(offset + (random.below(size) & ~3), bytes.length - 4);
    const before = bytes.readUInt32LE(at);
    const after = random.choose(
      () => before ^ (1 << random.below(32)),
      () => before + random.below(33) - 16,
      () => random.pick(EDGES),
      () => random.below(2 ** 32),
    );
    bytes.writeUInt32LE(after >>> 0, at);
    return `${name}+${at - offset} from 0x${before.toString(16)} to 0x${(after >>> 0).toString(16)}`;
  });
  return { bytes, changes };
}

function partsOf(bytes: Buffer): { name: string; offset: number; size: number }[] {
  const { sections, segments } = readImage(bytes).elf;
  const table = (name: string, field: number, size: number) => ({
    name,
    offset: bytes.readUInt32LE(field),
    size,
  });
  return [
    { name: "header", offset: 0, size: 64 },
    table("segments", 0x20, 56 * segments.length),
    table("sections", 0x28, 64 * sections.length),
    ...sections.filter(({ offset, size }) => size > 0 && offset + size <= bytes.length),
  ];
}
