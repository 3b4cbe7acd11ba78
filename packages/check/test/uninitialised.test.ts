import { imagePath } from "@gpu-tooling/device-client";
import { beforeAll, describe, expect, test } from "vitest";
import { number, v } from "../../emulator/test/instructions/assembler.ts";
import { DATA, finish, set, start } from "../../emulator/test/kernels.ts";
import { describeFinding } from "../src/index.ts";
import { checkCode, checkProgram, onCheckedMachine } from "./run.ts";
import { checkUnwritten, EXPECTED, outline } from "./unwritten.ts";

const check = "uninitialised";

describe("compiled kernels", () => {
  let found;
  beforeAll(async () => {
    found = await checkUnwritten(imagePath("unwritten"));
  });

  test.each(Object.keys(EXPECTED))("%s", (name) => {
    expect(EXPECTED[name]).toHaveLength(name.startsWith("wrong") ? 1 : 0);
    expect(found[name].map(outline)).toEqual(EXPECTED[name]);
  });

  test("a finding names the thread, the memory and both lines", () => {
    const [finding] = found.wrong_lds_branch;
    expect(finding).toMatchObject({ check, kind: "uninitialised-value", address: 4n * 37n, count: 1 });
    expect(describeFinding(finding)).toMatch(
      /from LDS that was never written decides a branch\n +branch by thread \(37, 0, 0\).*unwritten\.c:21.*earlier read of 4 bytes by thread \(37, 0, 0\).*unwritten\.c:20/s,
    );
  });

  test("a value that another thread has passed on is traced to the thread that read it", () => {
    const threads = found.wrong_after_shuffle[0].sites.map(({ location }) => location.thread[0]);
    expect(threads).toEqual([4, 5]);
  });

  test("the order of the waves makes no difference", async () => {
    const seeded = Object.entries(await checkUnwritten(imagePath("unwritten"), { seed: 3 }));
    expect(Object.fromEntries(seeded.map(([name, findings]) => [name, findings.map(outline)]))).toEqual(
      EXPECTED,
    );
  });
});

describe("instructions", () => {
  const loadLds = (vdst, name = "ds_load_b32") => [name, { vdst, vaddr: 9 }];
  const branchOn = (register) => [
    ["v_cmp_eq_u32", { src0: number(7), vsrc1: register }],
    ["s_cbranch_vccz", { imm: 0 }],
  ];
  const throughLane = (written, read) => [
    loadLds(1),
    ["v_readfirstlane_b32", { vdst: 20, src0: v(1) }],
    ["v_writelane_b32", { vdst: 2, src0: 20, src1: number(written) }],
    ["v_readlane_b32", { vdst: 21, src0: v(2), src1: number(read) }],
    ["s_cmp_eq_u32", { ssrc0: 21, ssrc1: number(7) }],
    ["s_cbranch_scc1", { imm: 0 }],
  ];
  const highHalfThen = (...code) => [set(1, 7), loadLds(1, "ds_read_u16_d16_hi"), ...code, ...branchOn(1)];
  const shift = (name, count) => [name, { vdst: 1, src0: number(count), src1: v(1) }];

  test.each([
    ["a scalar that is spilled to a lane that has no thread", throughLane(17, 17), 1],
    ["its neighbour in that register", throughLane(17, 18), 0],
    ["the half of a register that a load has filled", highHalfThen(), 1],
    ["the other half", highHalfThen(shift("v_lshlrev_b32", 16), shift("v_lshrrev_b32", 16)), 0],
    [
      "the extension of a signed byte",
      [
        loadLds(1, "ds_load_i8"),
        shift("v_ashrrev_i32", 28),
        ["v_and_b32", { vdst: 1, src0: number(7), src1: v(1) }],
        ...branchOn(1),
      ],
      1,
    ],
    ["that of an unsigned one", [loadLds(1, "ds_load_u8"), shift("v_lshrrev_b32", 8), ...branchOn(1)], 0],
    [
      "a value less itself",
      [loadLds(1), ["v_sub_nc_u32", { vdst: 1, src0: v(1), src1: v(1) }], ...branchOn(1)],
      0,
    ],
    ["a register that has been written since", [loadLds(1), set(1, 7), ...branchOn(1)], 0],
    [
      "the written one of a pair",
      [
        ["ds_store_b32", { vaddr: 9, vdata: 9 }],
        ["ds_load_2addr_b32", { vdst: 1, vaddr: 9, offset: 0x100 }],
        ...branchOn(1),
      ],
      0,
    ],
    [
      "the other one",
      [
        ["ds_store_b32", { vaddr: 9, vdata: 9 }],
        ["ds_load_2addr_b32", { vdst: 1, vaddr: 9, offset: 0x100 }],
        ...branchOn(2),
      ],
      1,
    ],
  ])("a branch on %s", async (_, code, count) => {
    const { status, findings } = await checkCode(code, { check, lds: 64 });
    expect(status).toBe("finished");
    expect(findings).toHaveLength(count);
  });

  test("each block's LDS starts unwritten, whatever an earlier block left there", async () => {
    const code = [loadLds(1), ["ds_store_b32", { vaddr: 9, vdata: 9 }], ...branchOn(1)];
    expect((await checkCode(code, { check, lds: 64, blocks: 5 })).findings).toMatchObject([{ count: 5 }]);
  });

  /** The kernel gets the address of a block, in s[20:21]. `prepare` is the host's part. */
  function withBlock(code, options, prepare = () => {}) {
    return onCheckedMachine(
      (machine) => {
        const block = machine.memory.allocate(3 * 4096, 256, options);
        prepare(machine.memory, block);
        const { data, dispatch } = start(machine, [["s_load_b64", { sdata: 20, sbase: DATA / 2 }], ...code], {
          lds: 64,
        });
        data.set([Number(block & 0xffff_ffffn), Number(block >> 32n)]);
        return { status: finish(dispatch) };
      },
      { check },
    );
  }
  const loadBlock = ["global_load_b32", { vdst: 1, vaddr: 9, saddr: 20, offset: 2000 }];
  const copyLdsToBlock = [loadLds(2), ["global_store_b32", { vdata: 2, vaddr: 9, saddr: 20, offset: 2000 }]];
  const write = (offset, size) => (memory, block) => memory.view(block + offset, size).fill(0);

  test.each([
    ["nobody has written", [], { isPrivate: true }, undefined, 1],
    ["the host has written", [], { isPrivate: true }, write(0n, 3 * 4096), 0],
    [
      "the host has written but for one byte",
      [],
      { isPrivate: true },
      (memory, block) => memory.view(block, 2003).fill(0, 0).fill(7, 2000, 2001),
      1,
    ],
    ["an undefined value has replaced the host's", copyLdsToBlock, { isPrivate: true }, write(0n, 4096), 1],
    ["the host may write unseen", copyLdsToBlock, {}, undefined, 0],
  ])("a branch on global memory that %s", async (_, before, options, prepare, count) => {
    const { status, findings } = await withBlock([...before, loadBlock, ...branchOn(1)], options, prepare);
    expect(status).toBe("finished");
    expect(findings).toHaveLength(count);
  });
});

describe("programs", () => {
  test("a value from malloc that is printed reaches a host call", async () => {
    const { status, findings } = await checkProgram("prints-unwritten", { check });
    expect(status).toBe(66);
    expect(findings).toMatchObject([
      { message: expect.stringMatching(/global memory .* reaches a host call/) },
    ]);
  });

  test("it is fine once it has been written", async () => {
    expect(await checkProgram("prints-unwritten", { check, args: ["write"] })).toMatchObject({
      status: 0,
      findings: [],
    });
  });
});
