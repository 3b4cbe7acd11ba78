/** How each generation finds a buffer's addresses, and which of them it takes to be in range. */
import { expect } from "vitest";
import { LITERAL, number } from "./assembler.ts";
import { Check, DESCRIPTOR, describeBuffer } from "./buffers.ts";
import { testOf } from "./checks.ts";
import { kernel, SPARE, showing } from "./rig.ts";

const RDNA = { on: ["gfx10.3", "gfx11", "gfx12"] };
const CDNA = { on: ["gfx906", "gfx90a", "gfx942"] };
const SCALAR_OFFSET = 20;
const LANES = 32;

/** Each lane's v4 is its index, and its v5 and v6 its offset. Before the instruction, dword n of the buffer holds 100 + n. */
function onBuffer(line, buffer, { scalarOffset = 0, lanes = [], after = [] }) {
  const code = [
    ["v_lshlrev_b32", { vdst: 2, src0: number(2), vsrc1: 0 }],
    ["global_store_b32", { vaddr: 2, saddr: SPARE, vdata: 8 }],
    ["s_dcache_inv"],
    ...describeBuffer(buffer),
    ["s_mov_b32", { sdst: SCALAR_OFFSET, ssrc0: LITERAL, trailer: scalarOffset }],
    line,
    ["global_load_b32", { vaddr: 2, saddr: SPARE, vdst: 9, returns: 1 }],
    ...after,
  ];
  const threads = Array.from({ length: LANES }, (_, lane) => {
    const [index, offset] = lanes[lane] ?? lanes[0] ?? [0, 0];
    return { 4: index, 5: offset, 6: offset, 8: 100 + lane, 12: 7, 13: 7 };
  });
  return kernel(code)(threads);
}

const fieldsFor = ({ indexed }) => ({
  srsrc: DESCRIPTOR / 4,
  soffset: SCALAR_OFFSET,
  offen: 1,
  vdata: 12,
  ...(indexed ? { idxen: 1, vaddr: 4 } : { vaddr: 6 }),
});

/** What each of `lanes`, given as `[index, offset]`, loads. */
function loaded(buffer, options) {
  const results = onBuffer(["buffer_load_b32", fieldsFor(options)], buffer, options);
  return results.slice(0, options.lanes.length).map((registers) => registers[12]);
}

const offsets = (...all) => all.map((offset) => [0, offset]);

testOf("buffer_load_b32", "counts the scalar offset towards the range", () => {
  expect(loaded({ records: 16 }, { lanes: offsets(0, 12, 16) })).toEqual([100, 103, 0]);
  expect(loaded({ records: 16 }, { scalarOffset: 12, lanes: offsets(0, 4) })).toEqual([103, 0]);
  expect(loaded({ records: 16 }, { scalarOffset: 16, lanes: offsets(0) })).toEqual([0]);
});

testOf("buffer_load_b64", "checks each dword", () => {
  const [after] = onBuffer(
    ["buffer_load_b64", fieldsFor({})],
    { records: 16 },
    { scalarOffset: 8, lanes: offsets(4) },
  );
  expect([after[12], after[13]]).toEqual([103, 0]);
});

for (const name of ["buffer_store_b32", "buffer_atomic_swap_b32"]) {
  testOf(name, "is dropped out of range", () => {
    const after = onBuffer(
      [name, fieldsFor({})],
      { records: 16 },
      { scalarOffset: 12, lanes: offsets(0, 4) },
    );
    expect([after[3][9], after[4][9]]).toEqual([7, 104]);
  });
}

testOf(
  "buffer_load_b32",
  "checks what OOB_SELECT says",
  () => {
    const lanes = [
      [1, 4],
      [1, 8],
      [2, 0],
    ];
    const under = (check, records = 2) => loaded({ records, stride: 8, check }, { indexed: true, lanes });
    expect(under(Check.indexAndOffset)).toEqual([103, 0, 0]);
    expect(under(Check.index)).toEqual([103, 104, 0]);
    expect(under(Check.unlessEmpty)).toEqual([103, 104, 104]);
    expect(under(Check.unlessEmpty, 0)).toEqual([0, 0, 0]);
    expect(under(Check.bytes, 8)).toEqual([103, 0, 104]);
    expect(loaded({ records: 16, check: Check.unlessEmpty }, { lanes: offsets(16) })).toEqual([104]);
    expect(loaded({ records: 16, check: Check.indexAndOffset }, { lanes: offsets(0) })).toEqual([0]);
  },
  RDNA,
);

testOf(
  "buffer_load_b32",
  "checks the index only if it has one, and the buffer has a stride",
  () => {
    expect(
      loaded(
        { records: 2, stride: 8 },
        {
          indexed: true,
          lanes: [
            [1, 8],
            [2, 0],
          ],
        },
      ),
    ).toEqual([104, 0]);
    expect(loaded({ records: 8, stride: 8 }, { lanes: offsets(4, 8) })).toEqual([101, 0]);
    expect(
      loaded(
        { records: 8 },
        {
          indexed: true,
          lanes: [
            [9, 4],
            [0, 8],
          ],
        },
      ),
    ).toEqual([101, 0]);
  },
  CDNA,
);

testOf(
  "buffer_load_b32",
  "adds the lane's number to the index, and swizzles, as the descriptor says",
  (generation) => {
    const ADD_THREAD_ID = 1 << 23;
    const swizzle = ["gfx11", "gfx12"].includes(generation) ? 1 << 30 : 1 << 31;
    const buffer = { records: 3, stride: 8, check: Check.index, word3: ADD_THREAD_ID };
    expect(loaded(buffer, { lanes: offsets(0, 0, 4) })).toEqual([100, 102, 105]);
    expect(loaded({ ...buffer, word1: swizzle }, { lanes: offsets(0, 0, 4) })).toEqual([100, 101, 110]);
  },
);

testOf("s_buffer_load_b64", "reads zero past the records, which count strides if there is one", () => {
  const read = (buffer) => {
    const line = ["s_buffer_load_b64", { sdata: 10, sbase: DESCRIPTOR / 2, offset: 12 }];
    const [after] = onBuffer(line, buffer, { after: showing(10, 11) });
    return [after[10], after[11]];
  };
  expect([{ records: 16 }, { records: 2, stride: 8 }, { records: 3, stride: 8 }].map(read)).toEqual([
    [103, 0],
    [103, 0],
    [103, 104],
  ]);
});
