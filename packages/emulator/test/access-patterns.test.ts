/** Whichever pattern a wave's addresses have, it must do what its lanes would do one by one, and fault where they would. */
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { EXEC, LITERAL, number } from "./instructions/assembler.ts";
import { run } from "./kernels.ts";

const machine = new Machine({ workers: 1 });
const LDS_BYTES = 2048;
/** The kernel's table has, for each lane, its address, four dwords of data, and room for four of results. */
const RECORD = 48;
const table = machine.memory.allocate(64 * RECORD);
const fromTable = (name, field, register, offset) => [
  name,
  { [field]: register, vaddr: 1, saddr: 10, offset },
];
const set = (sdst, value) => [
  "s_mov_b32",
  { sdst, ssrc0: LITERAL, trailer: Number(BigInt.asUintN(32, value)) },
];
const set64 = (sdst, value) => [set(sdst, value), set(sdst + 1, value >> 32n)];

/** Copies between LDS and the block, with every lane. */
const copy = (isIn, waveSize) =>
  Array.from({ length: LDS_BYTES / 16 / waveSize }, (_, part) => {
    const place = { vaddr: 0, offset: 16 * waveSize * part };
    return isIn
      ? [
          ["global_load_b128", { ...place, saddr: 12, vdst: 16 }],
          ["ds_store_b128", { ...place, vdata: 16 }],
        ]
      : [
          ["ds_load_b128", { ...place, vdst: 16 }],
          ["global_store_b128", { ...place, saddr: 12, vdata: 16 }],
        ];
  }).flat();

/** Runs one access with these offsets into a block of `size` bytes. Gives the status, the block and each lane's result. */
function access({ space, operation, waveSize, exec, offsets, size }) {
  const block = machine.memory.allocate(size);
  const memory = machine.memory.view(block, size);
  memory.set(memory.map((_, at) => 7 * at + (at >> 8)));
  const before = Buffer.from(memory);
  const records = Buffer.from(
    machine.memory.view(table, 64 * RECORD).fill(0).buffer,
    Number(table & 0xffffffffn),
    64 * RECORD,
  );
  offsets.forEach((offset, lane) => {
    records.writeBigUInt64LE(
      BigInt.asUintN(64, BigInt(offset) + (space === "flat" ? block : 0n)),
      lane * RECORD,
    );
    for (let byte = 0; byte < 16; byte++) records[lane * RECORD + 16 + byte] = 131 * lane + 17 * byte + 1;
  });
  const moveExec = (ssrc0) => [`s_mov_b${waveSize}`, { sdst: EXEC, ssrc0 }];
  const fields = {
    vaddr: 2,
    vdata: 4,
    vdst: 12,
    ...(space === "global" && { saddr: 12 }),
    ...(space !== "ds" && { returns: 1 }),
  };
  const name = space === "ds" && operation.startsWith("atomic") ? "ds_add_rtn_u32" : `${space}_${operation}`;
  const code = [
    ...set64(10, table),
    ...set64(12, block),
    ...set64(14, exec),
    ["v_mul_u32_u24", { vdst: 1, src0: number(RECORD), vsrc1: 0 }],
    ["v_lshlrev_b32", { vdst: 0, src0: number(4), vsrc1: 0 }],
    fromTable("global_load_b64", "vdst", 2, 0),
    fromTable("global_load_b128", "vdst", 4, 16),
    fromTable("global_load_b128", "vdst", 12, 32),
    ...(space === "ds" ? copy(true, waveSize) : []),
    moveExec(14),
    [name, fields],
    moveExec(number(-1)),
    ...(space === "ds" ? copy(false, waveSize) : []),
    fromTable("global_store_b128", "vdata", 12, 32),
  ];
  const { status } = run(machine, code, { threads: waveSize, waveSize, lds: LDS_BYTES });
  const after = Buffer.from(memory);
  machine.memory.free(block);
  const lane = (index, at) => Buffer.from(records.subarray(index * RECORD + at, index * RECORD + at + 16));
  return {
    status,
    before,
    after,
    data: offsets.map((_, index) => lane(index, 16)),
    results: offsets.map((_, index) => lane(index, 32)),
  };
}

function laneByLane({ operation, bytes, exec, offsets, size }, { before, data }) {
  const memory = Buffer.from(before);
  const results = offsets.map(() => Buffer.alloc(16));
  for (const [lane, offset] of offsets.entries()) {
    if (((exec >> BigInt(lane)) & 1n) === 0n) continue;
    const isAtomic = operation.startsWith("atomic");
    if (offset < 0 || offset + bytes > size || (isAtomic && offset % 4 !== 0)) return { faultingLane: lane };
    if (!operation.startsWith("store")) memory.copy(results[lane], 0, offset, offset + bytes);
    if (operation.includes("_i") && memory[offset + bytes - 1] >= 128) results[lane].fill(255, bytes, 4);
    if (operation.startsWith("store")) data[lane].copy(memory, offset, 0, bytes);
    if (isAtomic) memory.writeInt32LE((memory.readInt32LE(offset) + data[lane].readInt32LE(0)) | 0, offset);
  }
  return { memory, results };
}

const OPERATIONS = {
  load_u8: 1,
  load_i16: 2,
  load_b32: 4,
  load_b64: 8,
  load_b96: 12,
  load_b128: 16,
  store_b8: 1,
  store_b16: 2,
  store_b32: 4,
  store_b64: 8,
  store_b128: 16,
  atomic_add_u32: 4,
};

/** A pattern that is placed to end at the end of the block, just short of it or just past it, perhaps with a stray lane. */
function situations(space, operation, waveSize) {
  const bytes = OPERATIONS[operation];
  const all = (1n << BigInt(waveSize)) - 1n;
  const lanes = Array.from({ length: waveSize }, (_, lane) => lane);
  const strides = fc
    .constantFrom(0, bytes, bytes, bytes, -bytes, 28)
    .map((stride) => lanes.map((lane) => lane * stride));
  const scattered = fc.array(
    fc.nat(40).map((element) => 4 * element),
    { minLength: waveSize, maxLength: waveSize },
  );
  return fc
    .record({
      pattern: fc.oneof({ arbitrary: strides, weight: 3 }, scattered),
      exec: fc.oneof({ arbitrary: fc.constant(all), weight: 2 }, fc.bigInt(0n, all), fc.constant(all >> 1n)),
      slack: fc.constantFrom(0, 0, 0, 4, 64, -1, -4),
      stray: fc.oneof(
        { arbitrary: fc.constant(undefined), weight: 3 },
        fc.tuple(fc.nat(waveSize - 1), fc.constantFrom(0, 2, 1 << 30, LDS_BYTES + 60)),
      ),
      size:
        space === "ds" ? fc.constant(LDS_BYTES) : fc.constantFrom(LDS_BYTES, LDS_BYTES + 4, LDS_BYTES + 100),
    })
    .map(({ pattern, exec, slack, stray, size }) => {
      const offsets = pattern.map((offset) => offset + size - bytes - slack - Math.max(...pattern));
      return {
        space,
        operation,
        bytes,
        waveSize,
        exec,
        size,
        offsets: stray ? offsets.with(...stray) : offsets,
      };
    });
}

describe.for([
  ["global", 32],
  ["flat", 64],
  ["ds", 32],
  ["ds", 64],
])("%s in wave%i", ([space, waveSize]) => {
  test.for(Object.keys(OPERATIONS))("%s", (operation) => {
    const endings = new Set();
    const holds = (situation) => {
      const outcome = access(situation);
      const { faultingLane, memory, results } = laneByLane(situation, outcome);
      endings.add(faultingLane === undefined);
      if (faultingLane !== undefined)
        expect(outcome.status).toMatchObject({ kind: "memory", thread: [faultingLane, 0, 0] });
      else
        expect([
          outcome.status,
          outcome.after.equals(memory),
          Buffer.concat(outcome.results).equals(Buffer.concat(results)),
        ]).toEqual(["finished", true, true]);
    };
    fc.assert(fc.property(situations(space, operation, waveSize), holds), {
      numRuns: 30,
      seed: OPERATIONS[operation],
    });
    expect(endings.size).toBe(2);
  });
});

test("a gather across a large block is checked to its last byte", () => {
  const size = 5 * 2 ** 20 + 4;
  const gather = (last) =>
    access({
      space: "global",
      operation: "load_b32",
      waveSize: 32,
      exec: 2n ** 32n - 1n,
      size,
      offsets: [...Array(31).fill(8), last],
    }).status;
  expect(gather(size - 4)).toBe("finished");
  expect(gather(size - 3).message).toContain("partly past the end");
  expect(gather(size).thread).toEqual([31, 0, 0]);
});

test.for([1, 32])(
  "a scalar load on %i threads may pass the end only as far as LLVM widens one",
  (threads) => {
    const statusOf = (name, size) => {
      const block = machine.memory.allocate(size);
      const { status } = run(machine, [...set64(12, block), [name, { sdata: 16, sbase: 6 }]], { threads });
      return status.kind ?? status;
    };
    expect([statusOf("s_load_b32", 1), statusOf("s_load_b128", 12), statusOf("s_load_b512", 64)]).toEqual(
      Array(3).fill("finished"),
    );
    expect([statusOf("s_load_b64", 4), statusOf("s_load_b128", 8)]).toEqual(["memory", "memory"]);
  },
);
