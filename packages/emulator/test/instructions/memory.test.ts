/** Every load, store and atomic of every generation, under LLVM's own names, in global memory and in LDS. */
import { describe, expect, test } from "vitest";
import { refusalOf } from "../../src/isa/refusals.ts";
import { catalog, number } from "./assembler.ts";
import { elements, max, min, pack, signed, unsigned } from "./bigint.ts";
import { expectResults, integerCases } from "./cases.ts";
import { FORMATS, floatCases, order, plus } from "./ieee.ts";
import { kernel, PROCESSORS } from "./rig.ts";

const CELL = 16;
const spread = (value, first, count) =>
  Object.fromEntries(elements(value, 32, count).map((dword, index) => [first + index, Number(dword)]));
const gather = (registers, first, count) =>
  pack(
    Array.from({ length: count }, (_, index) => BigInt(registers[first + index])),
    32,
  );

/**
 * Gives each thread a cell that holds its v[4:7], runs the instruction on it with data in v[8:11] and its result
 * in v[12:15], and reads the cell back.
 */
function onCells(generation, { mnemonic, encoding, slots }, cases, extra = {}) {
  const isLds = encoding.name === "DS";
  const [space, address] = isLds ? ["ds", { vaddr: 2 }] : ["global", { vaddr: 2, saddr: 2 }];
  const second = slots.find(({ field }) => field === "vdata1");
  const code = [
    ["v_lshlrev_b32", { vdst: 2, src0: number(Math.log2(CELL)), vsrc1: 0 }],
    [`${space}_store_b128`, { ...address, vdata: 4 }],
    [mnemonic, { ...address, vdst: 12, vdata: 8, ...(second && { vdata1: 8 + second.dwords }), ...extra }],
    [`${space}_load_b128`, { ...address, vdst: 4 }],
  ];
  const threads = cases.map(([cell, data = 0n, old = 0n]) => ({
    ...spread(cell, 4, 4),
    ...spread(data, 8, 4),
    ...spread(old, 12, 4),
  }));
  return kernel(code, { generation })(threads).map((registers) => ({
    cell: gather(registers, 4, 4),
    result: gather(registers, 12, 4),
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

describe.for(Object.keys(PROCESSORS))("%s", (generation) => {
  const named = (pattern) =>
    catalog(generation)
      .filter(({ name, mnemonic }) => pattern.test(name) && !refusalOf(mnemonic))
      .map((entry) => [entry.mnemonic, entry]);
  const [CELL_BITS, DATA, OLD] = [
    0xf0e1d2c3_b4a59687_78695a4b_3c2d9e8fn,
    0x01020304_05060708_090a0b0c_8d0e8f10n,
    0xaaaabbbbn,
  ];

  test.for(named(/^(ds|global)_load_[biu]\d+$/))("%s", ([mnemonic, entry]) => {
    const { bits, isSigned } = transferOf(mnemonic);
    const value = (isSigned ? signed : unsigned)(CELL_BITS, bits);
    const halves = mnemonic.includes("d16_hi") ? [OLD, value] : [value, OLD >> 16n];
    const result = mnemonic.includes("d16") ? pack(halves, 16) : unsigned(value, Math.max(bits, 32));
    expect(onCells(generation, entry, [[CELL_BITS, 0n, OLD]])).toEqual([{ cell: CELL_BITS, result }]);
  });

  test.for(named(/^(ds|global)_store_b\d+$/))("%s", ([mnemonic, entry]) => {
    const { bits } = transferOf(mnemonic);
    const cell =
      CELL_BITS -
      unsigned(CELL_BITS, bits) +
      unsigned(mnemonic.includes("d16_hi") ? DATA >> 16n : DATA, bits);
    expect(onCells(generation, entry, [[CELL_BITS, DATA]])).toEqual([{ cell, result: 0n }]);
  });

  test.for(named(/^ds_(load|store|atomic_swap)_2addr/).filter(([mnemonic]) => !/st(ride)?64/.test(mnemonic)))(
    "%s has two offsets",
    ([mnemonic, entry]) => {
      const bits = mnemonic.endsWith("64") ? 64 : 32;
      const swapped = (value) => pack(elements(value, bits, 2).reverse(), bits);
      const [{ cell, result }] = onCells(generation, entry, [[CELL_BITS, DATA]], { offset: 0x0001 });
      expect(result).toBe(entry.name.includes("_store") ? 0n : swapped(CELL_BITS));
      expect(unsigned(cell, 2 * bits)).toBe(
        entry.name.includes("_load") ? unsigned(CELL_BITS, 2 * bits) : swapped(DATA),
      );
    },
  );

  test.for(named(/^(ds|global)_atomic_(?!pk|condx|ordered|swap_2)/))("%s", ([mnemonic, entry]) => {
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
    const after = onCells(
      generation,
      entry,
      cases.map(([old, ...data]) => [old, inRegisters(data)]),
      isLds ? {} : { returns: 1 },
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
      ([old]) => (isLds && !mnemonic.includes("rtn") ? 0n : old),
    );
  });

  test.for(named(/^(ds|global)_atomic_pk_add/))("%s", ([mnemonic, entry]) => {
    const half = (value) =>
      mnemonic.includes("bf16") ? FORMATS.f32.fromNumber(value) >> 16n : FORMATS.f16.fromNumber(value);
    const pair = (...values) => pack(values.map(half), 16);
    expect(onCells(generation, entry, [[pair(1.5, -8), pair(2, 0.25)]])[0].cell).toBe(pair(3.5, -7.75));
  });
});
