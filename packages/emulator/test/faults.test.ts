import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { assemble, catalog, number, v } from "./instructions/assembler.ts";
import { Area, DATA, NULL, run, set, start } from "./kernels.ts";

const machine = new Machine({ workers: 1 });

/** v[2:3] becomes `address` plus `stride` bytes for each thread. */
const pointAt = (address, stride = 0) => [
  set(3, Number(address >> 32n)),
  set(2, Number(address & 0xffffffffn)),
  ["v_mad_u32_u24", { vdst: 2, src0: v(0), src1: number(stride), src2: v(2) }],
];
const load = ["flat_load_b32", { vdst: 4, vaddr: 2, saddr: NULL }];
const store = ["flat_store_b32", { vdata: 4, vaddr: 2, saddr: NULL }];

describe("a bad access names its address and thread", () => {
  test.for([
    ["read", load],
    ["write", store],
  ])("a %s past the end of a block, by the first thread that gets there", ([verb, access]) => {
    const block = machine.memory.allocate(4 * 45);
    const { status } = run(machine, [...pointAt(block, 4), access], { threads: 64 });
    expect(status).toMatchObject({ kind: "memory", address: block + 180n, thread: [45, 0, 0] });
    expect(status.message).toMatch(
      `${verb} of 4 bytes at 0x${(block + 180n).toString(16)}, which is 0 bytes past the end`,
    );
  });

  test("consecutive dwords cannot step over the gap between two blocks", () => {
    using fresh = new Machine();
    const [first, second] = [fresh.memory.allocate(64), fresh.memory.allocate(256)];
    expect(second - first).toBeLessThan(256n);
    const { status } = run(fresh, [...pointAt(first, 4), load], { threads: 64, waveSize: 64 });
    expect(status).toMatchObject({ address: first + 64n, thread: [16, 0, 0] });
  });

  test("a read just before a block is not blamed on its neighbour", () => {
    const [, block] = [machine.memory.allocate(64), machine.memory.allocate(100)];
    expect(run(machine, [...pointAt(block - 4n), load]).status.message).toMatch(
      "4 bytes before the block of 100 bytes",
    );
  });

  test("a use after free", () => {
    const block = machine.memory.allocate(1000);
    machine.memory.free(block);
    expect(run(machine, [...pointAt(block + 8n), load]).status.message).toMatch(
      "8 bytes into a freed block of 1000 bytes",
    );
  });

  test.for([
    [0n, "a null pointer"],
    [0xdead_beef_dead_beecn, "at 0xdeadbeefdeadbeec, which is not mapped"],
    [2n ** 40n + 0x100n, "not mapped"],
    [2n ** 48n + 64n, "LDS offset 0x40, where the block has 64 bytes"],
    [2n ** 49n + 32n, "stack overflow: write of 4 bytes at offset 0x20 of a stack of 32 bytes"],
    [2n ** 49n + 0xffff_fffcn, "stack offset -4, which is before its start"],
  ])("%s", ([address, message]) => {
    expect(
      run(machine, [...pointAt(address), store], { lds: 64, stack: 32, threads: 5 }).status.message,
    ).toMatch(message);
  });

  test("a spill past the end of the stack, in the middle of other work", () => {
    const spill = (offset) => ["buffer_store_b32", { vdata: 0, srsrc: 0, soffset: number(0), offset }];
    const { status, packet } = run(machine, [set(1, 1), spill(12), spill(16)], { stack: 16 });
    expect(status).toMatchObject({
      overflowedStackBytes: 16,
      address: 16n,
      pc: packet + BigInt(Area.code + 24),
    });
  });

  test("an atomic that is not aligned", () => {
    const add = ["global_atomic_add_u32", { vdata: 0, vaddr: 9, saddr: DATA, offset: 2 }];
    expect(run(machine, [add]).status.message).toMatch("which is not a multiple of 4");
  });

  test("a jump to nowhere is blamed on the jump", () => {
    const jump = [
      ["s_mov_b64", { sdst: 10, ssrc0: number(16) }],
      ["s_setpc_b64", { ssrc0: 10 }],
    ];
    const { status, packet } = run(machine, jump);
    expect(status.message).toMatch("jump to 0x10, which is a null pointer");
    expect(status.message).toMatch(`at 0x${(packet + BigInt(Area.code + 12)).toString(16)}`);
  });
});

describe("an instruction stops the run only if it is reached", () => {
  test.for([
    ["trap", [["s_trap", { imm: 2 }]], "s_trap"],
    ["trap", [0xffffffff], "illegal instruction: 0xffffffff"],
    ["unsupported", [["image_load"]], "image_load is an image instruction"],
    ["unsupported", [["s_rfe_b64", { ssrc0: 0 }]], "s_rfe_b64 is a trap handler's instruction"],
  ])("%s: %j", ([kind, code, message]) => {
    expect(run(machine, code).status).toMatchObject({ kind, message: expect.stringContaining(message) });
    const dwords = typeof code[0] === "number" ? 1 : assemble("gfx10.3", ...code[0]).length;
    expect(run(machine, [["s_cbranch_execnz", { imm: dwords }], ...code]).status).toBe("finished");
  });
});

test("a kernel that asks for traps on arithmetic exceptions is refused, since none would come", () => {
  const { packet } = run(machine, []);
  machine.memory.view(packet + BigInt(Area.rsrc2 + 3), 1)[0] = 1 << 2;
  expect(() => machine.dispatch({ processor: "gfx1030", packet })).toThrow("trap on arithmetic exceptions");
});

test.for([
  ["gfx90a", "gfx90a"],
  ["gfx942", "gfx942"],
  ["gfx10.3", "gfx1030"],
  ["gfx11", "gfx1100"],
  ["gfx12", "gfx1201"],
])("random %s code throws nothing, and leaves other memory alone", ([generation, processor]) => {
  const bystander = machine.memory.view(machine.memory.allocate(4096), 4096).fill(7);
  const instruction = fc
    .tuple(fc.constantFrom(...catalog(generation)), fc.bigInt(0n, 2n ** 96n), fc.bigInt(0n, 2n ** 96n))
    .map(([{ encoding, op }, some, others]) => {
      const [high, low] = encoding.fields.op ?? [0, 0];
      const opcodeBits = (2n ** BigInt(high - low + 1) - 1n) << BigInt(low);
      // Mostly zeros, since most other patterns are illegal.
      const operands = some & others & ~opcodeBits & ~BigInt(encoding.mask >>> 0);
      const bits = operands | BigInt(encoding.match >>> 0) | ((BigInt(op) << BigInt(low)) & opcodeBits);
      return Array.from({ length: encoding.dwords }, (_, n) =>
        Number(BigInt.asUintN(32, bits >> BigInt(32 * n))),
      );
    });
  const outcomes = new Set();
  fc.assert(
    fc.property(
      fc.array(instruction, { minLength: 4, maxLength: 12 }),
      fc.constantFrom(32, 64),
      (code, waveSize) => {
        const { dispatch, packet } = start(machine, [], {
          processor,
          waveSize,
          threads: 70,
          lds: 256,
          stack: 64,
        });
        const words = Uint32Array.from([...code.flat(), 0, ...assemble(generation, "s_endpgm")]);
        machine.memory.view(packet + BigInt(Area.code), words.byteLength).set(new Uint8Array(words.buffer));
        const status = dispatch.step();
        outcomes.add(status.kind ?? status);
        dispatch.stop();
      },
    ),
    { numRuns: 100, seed: 1 },
  );
  expect([...outcomes]).toEqual(expect.arrayContaining(["memory", "trap"]));
  expect(bystander.every((byte) => byte === 7)).toBe(true);
});
