/** Every load, store and atomic of every address space, under each of LLVM's names for it. */
import { expect } from "vitest";
import { allOperations } from "../../src/isa/operation.ts";
import { TRAITS } from "../../src/isa/traits.ts";
import { catalog, number, off, v } from "./assembler.ts";
import { elements, max, min, pack, signed, unsigned } from "./bigint.ts";
import { DESCRIPTOR, describeBuffer } from "./buffers.ts";
import { expectResults, integerCases } from "./cases.ts";
import { testOf } from "./checks.ts";
import { FORMATS, floatCases, order, plus } from "./ieee.ts";
import { defaultWaveSize, kernel, runOne, SPARE, showing } from "./rig.ts";

const CELL = 16;
const spread = (value, first, count) =>
  Object.fromEntries(elements(value, 32, count).map((dword, index) => [first + index, Number(dword)]));
const gather = (registers, first, count) =>
  pack(
    Array.from({ length: count }, (_, index) => BigInt(registers[first + index])),
    32,
  );

/** For each encoding: the code that makes an address from the offset in v2, and the fields that name it. */
function addressing(generation, { name, fields }) {
  if (name === "DS") return { space: "ds", address: { vaddr: 2 } };
  if (name === "GLOBAL") return { space: "global", address: { vaddr: 2, saddr: SPARE } };
  if (name === "MUBUF")
    return {
      space: "buffer",
      address: { vaddr: 2, offen: 1, srsrc: DESCRIPTOR / 4 },
      setUp: describeBuffer(),
    };
  if (name === "SCRATCH") {
    const address = { vaddr: 2, saddr: off(generation), ...("hasVaddr" in fields && { hasVaddr: 1 }) };
    return {
      space: "scratch",
      address,
      setUp: [["v_and_b32", { vdst: 2, src0: number(CELL), vsrc1: 2 }]],
      stackBytes: 2 * CELL,
    };
  }
  const setUp = [
    ["v_mov_b32", { vdst: 3, src0: SPARE + 1 }],
    ["v_add_nc_u32", { vdst: 2, src0: SPARE, vsrc1: 2 }],
  ];
  return { space: "flat", address: { vaddr: 2 }, setUp };
}

/**
 * Gives each thread a cell that holds its v[4:7], runs the instruction on it with data in v[8:11] and its result
 * in v[12:15], and reads the cell back.
 */
function onCells(generation, { mnemonic, encoding, operands, operation }, cases, extra = {}) {
  const { space, address, setUp = [], stackBytes } = addressing(generation, encoding);
  const second = operands.find(({ field }) => field === "vdata1");
  // A buffer instruction has one field for its data and its result.
  const isBuffer = space === "buffer";
  const registers = isBuffer
    ? { vdata: operation.memory.action === "load" ? 12 : 8 }
    : { vdst: 12, vdata: 8 };
  const used = Object.fromEntries(
    operands.filter(({ field }) => field in registers).map(({ field }) => [field, registers[field]]),
  );
  const code = [
    ["v_lshlrev_b32", { vdst: 2, src0: number(Math.log2(CELL)), vsrc1: 0 }],
    ...setUp,
    [`${space}_store_b128`, { ...address, vdata: 4 }],
    [mnemonic, { ...address, ...used, ...(second && { vdata1: 8 + second.dwords }), ...extra }],
    [`${space}_load_b128`, { ...address, [isBuffer ? "vdata" : "vdst"]: 4 }],
  ];
  const threads = cases.map(([cell, data = 0n, old = 0n]) => ({
    ...spread(cell, 4, 4),
    ...spread(data, 8, 4),
    ...spread(old, 12, 4),
  }));
  const returnsOverData = isBuffer && extra.returns;
  return kernel(code, { stackBytes })(threads).map((after) => ({
    cell: gather(after, 4, 4),
    result: returnsOverData ? gather(after, 8, operation.memory.bytes / 4) : gather(after, 12, 4),
  }));
}

const INTEGER_ATOMICS = {
  swap: (_, data) => data,
  cmpswap: (old, data, expected) => (old === expected ? data : old),
  add: (old, data) => old + data,
  sub: (old, data) => old - data,
  rsub: (old, data) => data - old,
  csub: (old, data) => max(old - data, 0n),
  cond_sub: (old, data) => (old >= data ? old - data : old),
  inc: (old, limit) => (old >= limit ? 0n : old + 1n),
  dec: (old, limit) => (old === 0n || old > limit ? limit : old - 1n),
  min: (old, data) => min(old, data),
  max: (old, data) => max(old, data),
  and: (old, data) => old & data,
  or: (old, data) => old | data,
  xor: (old, data) => old ^ data,
  mskor: (old, mask, data) => (old & ~mask) | data,
  wrap: (old, data, wrap) => (old >= data ? old - data : old + wrap),
};

const floatAtomics = (format) => {
  const compare = (a, b) => order(format.value(a), format.value(b));
  return {
    add: (old, data) => format.round(plus(format.value(old), format.value(data))),
    min: (old, data) => (compare(data, old) === "<" ? data : old),
    max: (old, data) => (compare(data, old) === ">" ? data : old),
    cmpswap: (old, data, expected) => (compare(old, expected) === "=" ? data : old),
  };
};

const SIZES = { byte: 8, short: 16, dword: 32, dwordx2: 64, dwordx3: 96, dwordx4: 128 };

/** Reads the size off LLVM's name, not the canonical one. */
function transferOf(mnemonic) {
  const [, sign, word, bits] = /_(?:([us]?)(byte|short|dword(?:x\d)?)|[biu](\d+))(?:_|$)/.exec(mnemonic);
  return { bits: SIZES[word] ?? Number(bits), isSigned: sign === "s" || /_i\d/.test(mnemonic) };
}

/** Tests each operation whose name fits, by each opcode that a generation has for it. */
function testEach(pattern, title, check) {
  for (const { name, refusal } of allOperations()) {
    if (refusal || !pattern.test(name)) continue;
    testOf(name, title, (generation) => {
      for (const entry of catalog(generation))
        if (entry.name === name && !entry.form.intoLds && !entry.mnemonic.includes("_tr_"))
          check(generation, entry);
    });
  }
}

const [CELL_BITS, DATA, OLD] = [
  0xf0e1d2c3_b4a59687_78695a4b_3c2d9e8fn,
  0x01020304_05060708_090a0b0c_8d0e8f10n,
  0xaaaabbbbn,
];

testEach(/^[a-z]{2,}_load_[biu]\d+$/, "", (generation, entry) => {
  const { mnemonic } = entry;
  const { bits, isSigned } = transferOf(mnemonic);
  const value = (isSigned ? signed : unsigned)(CELL_BITS, bits);
  const kept = TRAITS[generation].hasSramEcc ? 0n : OLD;
  const halves = mnemonic.includes("d16_hi") ? [kept, value] : [value, kept >> 16n];
  const result = mnemonic.includes("d16") ? pack(halves, 16) : unsigned(value, Math.max(bits, 32));
  expect(onCells(generation, entry, [[CELL_BITS, 0n, OLD]]), mnemonic).toEqual([{ cell: CELL_BITS, result }]);
});

testEach(/^[a-z]{2,}_store_b\d+$/, "", (generation, entry) => {
  const { mnemonic } = entry;
  const { bits } = transferOf(mnemonic);
  const cell =
    CELL_BITS - unsigned(CELL_BITS, bits) + unsigned(mnemonic.includes("d16_hi") ? DATA >> 16n : DATA, bits);
  expect(onCells(generation, entry, [[CELL_BITS, DATA]]), mnemonic).toEqual([{ cell, result: 0n }]);
});

testEach(/_2addr/, "has two offsets", (generation, entry) => {
  const { mnemonic, name } = entry;
  const bits = mnemonic.endsWith("64") ? 64 : 32;
  const swapped = (value) => pack(elements(value, bits, 2).reverse(), bits);
  const first = (value) => unsigned(value, bits);
  const [{ cell, result }] = onCells(generation, entry, [[CELL_BITS, DATA]], { offset: 0x0001 });
  // With a stride of 64, only the second access is to the cell.
  const isStrided = /st(ride)?64/.test(mnemonic);
  const [read, written] = isStrided
    ? [result >> BigInt(bits), first(cell)]
    : [result, unsigned(cell, 2 * bits)];
  if (!name.includes("_store")) expect(read).toBe(isStrided ? first(CELL_BITS) : swapped(CELL_BITS));
  if (!name.includes("_load")) expect(written).toBe(isStrided ? first(swapped(DATA)) : swapped(DATA));
});

testEach(/^[a-z]{2,}_atomic_(?!pk|swap_2)/, "", (generation, entry) => {
  const { mnemonic } = entry;
  const [, operation, kind, width] = /_atomic_(\w+)_([biuf])(\d+)$/.exec(entry.name);
  const bits = Number(width);
  const format = kind === "f" ? FORMATS[`f${bits}`] : undefined;
  // Memory's own min and max differ between generations in what they make of NaNs and of zero's sign.
  const isOrdinary = (each) => operation === "add" || (!format.isNaN(each) && each !== format.sign);
  const pairs = format
    ? floatCases([format, format], 20).filter((pair) => pair.every(isOrdinary))
    : integerCases([bits, bits], 20);
  const cases = pairs.map(([old, data], index) => [old, data, index % 2 ? old : data]);
  // Before gfx11, LDS wants the expected value first.
  const inRegisters = (data) => pack(mnemonic.includes("cmpst_") ? data.reverse() : data, bits);
  const isLds = mnemonic.startsWith("ds_");
  // gfx908's float additions cannot return a value.
  const returns = isLds ? mnemonic.includes("rtn") : !(generation === "gfx908" && format);
  const after = onCells(
    generation,
    entry,
    cases.map(([old, ...data]) => [old, inRegisters(data)]),
    returns && !isLds ? { returns: 1 } : {},
  );

  const update = (format ? floatAtomics(format) : INTEGER_ATOMICS)[operation];
  const expected = (values) =>
    format
      ? update(...values)
      : unsigned(update(...values.map((each) => (kind === "i" ? signed(each, bits) : each))), bits);
  expectResults(
    cases,
    after.map(({ cell }) => cell),
    expected,
    format?.accepts,
  );
  expectResults(
    cases,
    after.map(({ result }) => result),
    ([old]) => (returns ? old : 0n),
  );
});

testEach(/_atomic_pk_add/, "", (generation, entry) => {
  const half = (value) =>
    entry.mnemonic.includes("bf16") ? FORMATS.f32.fromNumber(value) >> 16n : FORMATS.f16.fromNumber(value);
  const pair = (...values) => pack(values.map(half), 16);
  expect(onCells(generation, entry, [[pair(1.5, -8), pair(2, 0.25)]])[0].cell).toBe(pair(3.5, -7.75));
});

testOf("ds_atomic_add_f32", "flushes denormals if the mode register says so", () => {
  const code = [
    ["ds_store_b32", { vaddr: 0, vdata: 4 }],
    ["ds_add_f32", { vaddr: 0, vdata: 4 }],
    ["ds_load_b32", { vaddr: 0, vdst: 4 }],
  ];
  expect([false, true].map((flush) => runOne(code, { 4: 3 }, { mode: { flush } })[4])).toEqual([6, 0]);
});

const setM0 = (generation, value) => ["s_mov_b32", { sdst: TRAITS[generation].m0Code, ssrc0: number(value) }];

for (const [space, base] of [
  ["ds", {}],
  ["global", { saddr: SPARE }],
]) {
  const [load, store] = [`${space}_load_addtid_b32`, `${space}_store_addtid_b32`];
  testOf([load, store], "give each lane its own dword", (generation) => {
    const code = [
      setM0(generation, space === "ds" ? 8 : 0),
      [store, { ...base, vdata: 4, offset: space === "ds" ? 8 : 16 }],
      setM0(generation, 0),
      [load, { ...base, vdst: 5, offset: 20 }],
    ];
    const lanes = kernel(code)([10, 11, 12, 13].map((value) => ({ 4: value })));
    expect(lanes.slice(0, 3).map((registers) => registers[5])).toEqual([11, 12, 13]);
  });
}

testOf(["ds_append", "ds_consume"], "move a counter by the number of active lanes", (generation) => {
  const code = [
    ["ds_store_b32", { vaddr: 5, vdata: 4, offset: 12 }],
    setM0(generation, 0),
    ["ds_append", { vdst: 6, offset: 12 }],
    ["ds_consume", { vdst: 7, offset: 12 }],
    ["ds_load_b32", { vaddr: 5, vdst: 8, offset: 12 }],
  ];
  expect(kernel(code)(Array(5).fill({ 4: 100 }))[4]).toMatchObject({ 6: 100, 7: 105, 8: 100 });
});

testEach(/^s_(buffer_)?load_/, "", (_, { mnemonic, name }) => {
  const bits = Number(/\d+$/.exec(name));
  const count = Math.ceil(bits / 32);
  const base = name.includes("buffer") ? DESCRIPTOR : SPARE;
  const code = [
    ["v_lshlrev_b32", { vdst: 2, src0: number(2), vsrc1: 0 }],
    ["global_store_b32", { vaddr: 2, saddr: SPARE, vdata: 4 }],
    ["s_dcache_inv"],
    ...describeBuffer(),
    [mnemonic, { sdata: 32, sbase: base / 2, offset: 4 }],
    ["s_mov_b32", { sdst: 8, ssrc0: 32 }],
    ["s_mov_b32", { sdst: 9, ssrc0: 32 + count - 1 }],
    ...showing(8, 9),
  ];
  const dword = (index) => 0x1234_8080n + BigInt(index);
  const fit = (value) => Number(unsigned((name.includes("_i") ? signed : unsigned)(value, bits), 32));
  const [after] = kernel(code)(
    Array.from({ length: defaultWaveSize() }, (_, lane) => ({ 4: Number(dword(lane)) })),
  );
  expect([after[8], after[9]]).toEqual([fit(dword(1)), fit(dword(count))]);
});

/** Runs a scalar instruction on a cell that holds v[4:7], with v[8:11] as its data. Gives the cell and the data afterwards. */
function onScalarCell({ mnemonic, name }, cell, data, fields) {
  const registers = [8, 9, 10, 11];
  const code = [
    ["global_store_b128", { vaddr: 0, saddr: SPARE, vdata: 4, offset: CELL }],
    ["s_dcache_inv"],
    ...describeBuffer(),
    ...registers.map((register) => ["v_readfirstlane_b32", { vdst: register, src0: v(register) }]),
    [
      mnemonic,
      { sdata: 8, sbase: (name.includes("buffer") ? DESCRIPTOR : SPARE) / 2, offset: CELL, ...fields },
    ],
    ["s_dcache_wb"],
    ["global_load_b128", { vaddr: 0, saddr: SPARE, vdst: 4, offset: CELL, returns: 1 }],
    ...showing(...registers),
  ];
  const after = runOne(code, { ...spread(cell, 4, 4), ...spread(data, 8, 4) });
  return { cell: gather(after, 4, 4), data: gather(after, 8, 4) };
}

testEach(/^s_(buffer_)?store_/, "", (_, entry) => {
  const { bits } = transferOf(entry.mnemonic);
  const cell = CELL_BITS - unsigned(CELL_BITS, bits) + unsigned(DATA, bits);
  expect(onScalarCell(entry, CELL_BITS, DATA)).toEqual({ cell, data: DATA });
});

testEach(/^s_(buffer_)?atomic_/, "updates its cell, and may return what was there", (_, entry) => {
  const [, operation, kind, width] = /_atomic_(\w+)_([biu])(\d+)$/.exec(entry.name);
  const bits = Number(width);
  const [old, data] = [unsigned(CELL_BITS, bits), unsigned(DATA >> 8n, bits)];
  const values = [old, data, old].map((each) => (kind === "i" ? signed(each, bits) : each));
  const cell = unsigned(INTEGER_ATOMICS[operation](...values), bits);
  for (const returns of [0, 1]) {
    const after = onScalarCell(entry, old, pack([data, old], bits), { returns });
    expect(after).toEqual({ cell, data: pack([returns ? old : data, old], bits) });
  }
});

/** Each lane loads the cell that holds its v[4:7] into LDS. Gives what LDS then holds at the lane's place. */
function intoLds(generation, entry, bits) {
  const { space, address, setUp = [], stackBytes } = addressing(generation, entry.encoding);
  const stride = bits > 32 ? 16 : 4;
  const code = [
    ["v_lshlrev_b32", { vdst: 2, src0: number(Math.log2(CELL)), vsrc1: 0 }],
    ...setUp,
    [`${space}_store_b128`, { ...address, vdata: 4, offset: CELL }],
    setM0(generation, 32),
    [entry.mnemonic, { ...address, offset: CELL, ...(!entry.form.intoLds && { lds: 1 }) }],
    ["v_lshlrev_b32", { vdst: 2, src0: number(Math.log2(stride)), vsrc1: 0 }],
    [`ds_load_b${Math.max(bits, 32)}`, { vaddr: 2, vdst: 12, offset: 32 + CELL }],
  ];
  const threads = [0n, 1n, 2n].map((lane) => spread(CELL_BITS + lane, 4, 4));
  return kernel(code, { stackBytes: stackBytes && stackBytes + CELL })(threads).map((after) =>
    gather(after, 12, 4),
  );
}

testOf(
  "buffer_load_b32",
  "and the other loads can go straight into LDS",
  (generation) => {
    const widest = generation === "gfx950" ? 128 : 32;
    const loads = catalog(generation).filter(
      ({ name, form, mnemonic, encoding, operation }) =>
        /^(buffer|global|scratch)_load_[biu]/.test(name) &&
        (form.intoLds ||
          ("lds" in encoding.fields && !/d16|x2/.test(mnemonic) && 8 * operation.memory.bytes <= widest)),
    );
    expect(loads.length).toBeGreaterThanOrEqual(15);
    for (const entry of loads) {
      const { bits, isSigned } = transferOf(entry.mnemonic);
      const value = (lane) =>
        unsigned((isSigned ? signed : unsigned)(CELL_BITS + lane, bits), Math.max(bits, 32));
      expect(intoLds(generation, entry, bits), entry.mnemonic).toEqual([0n, 1n, 2n].map(value));
    }
  },
  { on: ["gfx906", "gfx90a", "gfx942", "gfx950", "gfx10.3"] },
);

for (const bits of [8, 16]) {
  testOf(`ds_read_b64_tr_b${bits}`, "gives each lane a column of what its group of 16 loaded", () => {
    const count = 64 / bits;
    const at = (group, row, column) =>
      BigInt((64 * group + 16 * row + column + 7 * (row >> 2) * group) % 256);
    const registersOf = (element) => {
      const both = pack(
        Array.from({ length: count }, (_, index) => element(index)),
        bits,
      );
      return elements(both, 32, 2).map(Number);
    };
    // The lanes keep their parts of the rows in LDS backwards, so the exchange must go by lanes and not by addresses.
    const threads = Array.from({ length: 64 }, (_, lane) => {
      const first = (lane % 16) * count;
      const [low, high] = registersOf((index) => at(lane >> 4, first >> 4, (first % 16) + index));
      return { 4: low, 5: high, 6: 8 * (63 - lane) };
    });
    const results = kernel([
      ["ds_store_b64", { vaddr: 6, vdata: 4 }],
      [`ds_read_b64_tr_b${bits}`, { vaddr: 6, vdst: 6 }],
    ])(threads);
    expect(results.map((registers) => [registers[6], registers[7]])).toEqual(
      threads.map((_, lane) => registersOf((row) => at(lane >> 4, row, lane % 16))),
    );
  });
}
