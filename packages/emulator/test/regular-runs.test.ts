/** A launch of many waves gets regular runs. Whether or not their checks hold, it must do what ordinary code does. */
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { MANY_WAVES } from "../src/execute/plan.ts";
import { Machine } from "../src/index.ts";
import { EXEC, LITERAL, number, VCC, v } from "./instructions/assembler.ts";
import { BLOCK, run } from "./kernels.ts";

const regular = vi.hoisted(() => ({ isAllowed: true, runs: 0 }));
vi.mock("../src/translate/regular/runs.ts", async (original) => {
  const real = await original();
  const planRegularRuns = (...args) => {
    const runs = regular.isAllowed ? real.planRegularRuns(...args) : new Map();
    regular.runs += runs.size;
    return runs;
  };
  return { ...real, planRegularRuns };
});

/** Each block has four dwords of its own in s[16:19]. The area that it may touch is at s[12:13]. */
const [OWN, AREA, DUMP] = [16, 12, 14];
const REGISTERS = [1, 2, 3, 4, 5, 6];
const AREA_BYTES = 8192;
const LDS_BYTES = 2048;
const setPointer = (sdst, address) =>
  [address & 0xffffffffn, address >> 32n].map((half, at) => [
    "s_mov_b32",
    { sdst: sdst + at, ssrc0: LITERAL, trailer: Number(half) },
  ]);
/** Whatever follows a branch target starts from the registers in memory, whose strides it has to check. */
const LABEL = ["s_branch", { imm: 0 }];

/** Gives how the launch ended, the area, and the registers of every lane. */
function outcomeOf({ body, seeds, waveSize }, isAllowed) {
  regular.isAllowed = isAllowed;
  using machine = new Machine({ workers: 1 });
  const { memory } = machine;
  const dumpBytes = 4 * waveSize * (REGISTERS.length + 1);
  const [area, table, dump] = [AREA_BYTES, 16 * MANY_WAVES, dumpBytes * MANY_WAVES].map((size) => ({
    address: memory.allocate(size),
    size,
  }));
  const view = ({ address, size }) => memory.view(address, size);
  view(area).set(view(area).map((_, at) => 7 * at + (at >> 8)));
  view(dump).fill(0);
  view(table).set(new Uint8Array(Uint32Array.from(seeds).buffer));
  const code = [
    ...setPointer(10, table.address),
    ...setPointer(AREA, area.address),
    ...setPointer(DUMP, dump.address),
    ["s_lshl_b32", { sdst: 8, ssrc0: BLOCK, ssrc1: number(4) }],
    ["s_load_b128", { sdata: OWN, sbase: 5, soffset: 8 }],
    ["v_mov_b32", { vdst: 7, src0: number(0) }],
    ...REGISTERS.map((vdst) => ["v_add_nc_u32", { vdst, src0: OWN + (vdst % 4), vsrc1: vdst % 3 ? 0 : 9 }]),
    ...body,
    [`s_mov_b${waveSize}`, { sdst: EXEC, ssrc0: number(-1) }],
    ["s_mul_i32", { sdst: 8, ssrc0: BLOCK, ssrc1: LITERAL, trailer: dumpBytes }],
    ["v_lshl_add_u32", { vdst: 8, src0: v(0), src1: number(2), src2: 8 }],
    ...[...REGISTERS, 7].map((vdata, row) => [
      "global_store_b32",
      { vdata, vaddr: 8, saddr: DUMP, offset: 4 * waveSize * row },
    ]),
  ];
  const { status } = run(machine, code, { blocks: MANY_WAVES, threads: waveSize, waveSize, lds: LDS_BYTES });
  const { kind = status, block, thread } = status;
  return { kind, block, thread, bytes: Buffer.concat([view(area), view(dump)]) };
}

/** Returns the kinds of ending that it saw. */
function checkAgreement(programs, numRuns, seed) {
  const endings = new Set();
  regular.runs = 0;
  const agrees = (program) => {
    const [ordinary, fast] = [false, true].map((isAllowed) => outcomeOf(program, isAllowed));
    expect({ ...fast, bytes: fast.bytes.equals(ordinary.bytes) }).toEqual({ ...ordinary, bytes: true });
    endings.add(ordinary.kind);
  };
  fc.assert(fc.property(programs, agrees), { numRuns, seed, endOnFailure: true });
  expect(regular.runs).toBeGreaterThan(numRuns);
  return endings;
}

const seedsFrom = (seed) => fc.array(seed, { minLength: 4 * MANY_WAVES, maxLength: 4 * MANY_WAVES });

/** These are where a wave's lanes carry, wrap around or change sign part of the way along. */
const nearAnEdge = fc
  .tuple(
    fc.constantFrom(0, 0, 0, 256, 2 ** 16, 2 ** 24, 2 ** 30, 2 ** 31),
    fc.integer({ min: -70, max: 70 }),
    fc.boolean(),
  )
  .map(([edge, distance, isAligned]) => (edge + (isAligned ? distance & -64 : distance)) >>> 0);

const register = fc.constantFrom(...REGISTERS);
const pair = fc.constantFrom(1, 3, 5);
const scalar = fc.constantFrom(OWN, OWN + 1, OWN + 2, ...[0, 3, 12, -1].map(number));
const source = fc.oneof(register.map(v), scalar);
const count = fc.constantFrom(1, 2, 6, 8, 30, 31, 32, 34).map(number);
const mask = fc.constantFrom(3, 63, 0x3ff, 0x100, 0xffffffc0, 0x7ffffffc);
const line = (names, fields) => fc.tuple(fc.constantFrom(...names), fc.record(fields));
const comparisons = (stem) =>
  ["lt_u32", "ge_u32", "gt_i32", "le_i32", "eq_u32", "ne_u32"].map((relation) => `${stem}_${relation}`);

/** Each family's result is in v1, or in v[1:2]. */
function families(waveSize) {
  const [vdst, sdst] = [fc.constant(1), fc.constant(VCC)];
  const two = { vdst, src0: source, vsrc1: register };
  const compare = line(comparisons("v_cmp"), { src0: source, vsrc1: register });
  const copy = line(["v_mov_b32"], { vdst, src0: register.map(v) });
  return {
    sums: [line(["v_add_nc_u32", "v_sub_nc_u32"], two)],
    logic: [line(["v_or_b32", "v_or_b32", "v_xor_b32", "v_and_b32"], { ...two, src0: scalar })],
    masks: [
      line(["v_and_b32", "v_or_b32", "v_xor_b32"], { ...two, src0: fc.constant(LITERAL), trailer: mask }),
    ],
    shifts: [line(["v_lshlrev_b32", "v_lshrrev_b32", "v_ashrrev_i32"], { ...two, src0: count })],
    "wide shifts": [
      line(["v_lshlrev_b64", "v_lshrrev_b64", "v_ashrrev_i64"], { vdst, src0: count, src1: pair.map(v) }),
    ],
    products: [
      line(["v_mul_lo_u32", "v_mul_hi_u32", "v_mul_hi_i32", "v_mul_i32_i24"], {
        vdst,
        src0: register.map(v),
        src1: scalar,
      }),
    ],
    "wide products": [
      line(["v_mad_u64_u32", "v_mad_i64_i32"], { vdst, sdst, src0: source, src1: scalar, src2: pair.map(v) }),
    ],
    carries: [
      line(["v_add_co_u32"], { vdst, sdst, src0: source, src1: register.map(v) }),
      line(["v_add_co_ci_u32"], { vdst: fc.constant(2), src0: scalar, vsrc1: fc.constant(3) }),
    ],
    selects: [compare, fc.constant(["v_cndmask_b32", { vdst: 1, src0: OWN, vsrc1: 6 }])],
    guards: [compare, fc.constant([`s_and_saveexec_b${waveSize}`, { sdst: 22, ssrc0: VCC }]), copy],
    "guards by v_cmpx": [line(comparisons("v_cmpx"), { src0: source, vsrc1: register }), copy],
  };
}

/** A value's progression is used only if an address is made from it. */
const useAsAddress = (vsrc1) => [
  ["v_and_b32", { vdst: 8, src0: LITERAL, vsrc1, trailer: 0xfff }],
  ["global_load_u8", { vdst: 7, vaddr: 8, saddr: AREA }],
];

const WIDTHS = { u8: "b8", i16: "b16", b32: "b32", b64: "b64", b96: "b96", b128: "b128" };

/** An access at `stride * lane` past one of the block's own dwords. */
function access(space, name, { own, stride, offset }) {
  const fields = { vaddr: 10, vdst: 1, vdata: 2, offset, ...(space === "global" && { saddr: AREA }) };
  const widen = [
    ["v_add_co_u32", { vdst: 10, sdst: VCC, src0: AREA, src1: v(10) }],
    ["v_add_co_ci_u32", { vdst: 11, src0: AREA + 1, vsrc1: 9 }],
  ];
  return [
    ["v_mad_u32_u24", { vdst: 10, src0: v(0), src1: number(stride), src2: OWN + own }],
    ...(space === "flat" ? widen : []),
    [`${space}_${name}`, fields],
  ];
}

describe.for([32, 64])("in wave%i", (waveSize) => {
  const all = Object.entries(families(waveSize)).map(([name, lines]) => [name, fc.tuple(...lines)]);
  const earlier = fc.oneof(fc.constant([]), fc.oneof(...all.map(([, lines]) => lines)));

  test.for(all)("address arithmetic with %s gives every lane its own value", ([, lines]) => {
    const programs = fc.record({
      body: fc
        .tuple(earlier, fc.constantFrom([], [LABEL]), lines, fc.constantFrom([1], [1], [2], [1, 2]))
        .map(([first, label, then, used]) => [...first, ...label, ...then, ...used.flatMap(useAsAddress)]),
      seeds: seedsFrom(nearAnEdge),
      waveSize: fc.constant(waveSize),
    });
    expect([...checkAgreement(programs, 14, waveSize)]).toEqual(["finished"]);
  });

  test.for(["global", "flat", "ds"])("%s accesses overlap and fault as they do lane by lane", (space) => {
    const size = space === "ds" ? LDS_BYTES : AREA_BYTES;
    const place = fc.record({
      own: fc.nat(1),
      stride: fc.constantFrom(0, 1, 2, 4, 4, 4, 8, 12, 16, 20),
      offset: fc.constantFrom(0, 4),
    });
    const copies = fc.tuple(fc.constantFrom(...Object.entries(WIDTHS)), place, place, fc.boolean());
    const programs = fc
      .tuple(copies, seedsFrom(fc.nat(12)), fc.constantFrom(0, 0, 1))
      .map(([[[loaded, stored], from, other, isAlike], nearby, overrun]) => {
        const to = isAlike ? { ...other, stride: from.stride } : other;
        const bytes = Number(stored.slice(1)) / 8;
        const reach = Math.max(
          ...[from, to].map(({ stride, offset }) => stride * (waveSize - 1) + offset + bytes),
        );
        // The last block ends at the end of the area, or one byte past it.
        const seeds = nearby.map((distance, at) =>
          at < nearby.length - 4 ? 2 * distance : size - reach + overrun,
        );
        // LDS is filled first, and a copy through it is read back.
        const before =
          space === "ds"
            ? access(space, "store_b128", { own: 2, stride: 16, offset: 0 }).with(0, [
                "v_lshlrev_b32",
                { vdst: 10, src0: number(4), vsrc1: 0 },
              ])
            : [];
        const after = space === "ds" ? access(space, `load_${loaded}`, to) : [];
        const body = [
          ...before,
          ...access(space, `load_${loaded}`, from),
          ["v_not_b32", { vdst: 2, src0: v(1) }],
          ...access(space, `store_${stored}`, to),
          ...after,
        ];
        return { body, seeds, waveSize };
      });
    expect([...checkAgreement(programs, 20, waveSize)].sort()).toEqual(["finished", "memory"]);
  });
});
