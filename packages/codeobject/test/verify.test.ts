import { describe, expect, test } from "vitest";
import { readImage } from "../src/index.ts";
import { fixture, patched, thrownBy } from "./support.ts";
import { u32 } from "./writers.ts";

const FIELDS = { type: 4, flags: 8, address: 16, size: 32, link: 40, info: 44, alignment: 48, entrySize: 56 };

/** Places in a file, each as a function of its bytes. */
const sectionOf = (bytes, name) => readImage(bytes).elf.sections.find((each) => each.name.startsWith(name));
const header = (name, field) => (bytes) =>
  bytes.readUInt32LE(40) + 64 * sectionOf(bytes, name).index + FIELDS[field];
const inside = (name, offset) => (bytes) => sectionOf(bytes, name).offset + offset;
const segment = (index, offset) => (bytes) => bytes.readUInt32LE(32) + 56 * index + offset;

const COMMON = [
  [header(".symtab", "entrySize"), 0, /\.symtab .*24-byte entries/],
  [header(".symtab", "link"), 0, /\.symtab .*wrong section/],
  [header(".symtab", "info"), 9999, /\.symtab .*out of range/],
  [header(".text", "type"), 0, /\.text.* has no type/],
  [header(".text", "link"), 9999, /\.text.* linked to no section/],
  [header(".text", "alignment"), 3, /alignment of 3/],
  [header(".text", "size"), 4, /symbol .* is not within \.text/],
  [header(".strtab", "size"), 3, /\.strtab .*NUL|symbol name/],
];

describe.each([
  [
    "gfx90a.hsaco",
    [
      [header(".rodata", "address"), 0x7000_0000, /is not within|in no segment/],
      [header(".rodata", "flags"), 0, /is never loaded/],
      [header(".dynamic", "address"), 0x7000_0000, /\.dynamic .*in no segment/],
      [segment(2, 16), 0, /overlap or are out of order/],
      [segment(3, 40), 0xa000_0000, /overlap|spans \d+ bytes/],
    ],
  ],
  [
    "sm_90a-cuda13.cubin",
    [
      [header(".text", "info"), 9999, /is the code of no function/],
      [header(".nv.info.", "info"), 9999, /belongs to no section/],
      [inside(".nv.info", 4), 9999, /names symbol 9999/],
      [inside(".nv.callgraph", 0), 9999, /names symbol 9999/],
      [inside(".rela.debug_frame", 0), 0xffff, /changes 0xffff, outside \.debug_frame/],
    ],
  ],
])("%s", (name, own) => {
  const bytes = fixture(name);

  test.each([...COMMON, ...own].map(([place, value, message]) => [message, place, value]))(
    "is refused with %s",
    (message, place, value) => {
      const damaged = patched(bytes, place(bytes), u32(value));
      expect(thrownBy(() => readImage(damaged).verify()).message).toMatch(message);
    },
  );
});

test.each([
  "gfx11-generic.hsaco",
  "gfx906-v3.hsaco",
  "gfx90a.hsaco",
  "sm_80-cuda12.cubin",
  "sm_90a-cuda13.cubin",
])("%s is sound", (name) => expect(() => readImage(fixture(name)).verify()).not.toThrow());
