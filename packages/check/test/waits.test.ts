import { describe, expect, test } from "vitest";
import { assemble, number, v } from "../../emulator/test/instructions/assembler.ts";
import { DATA, times } from "../../emulator/test/kernels.ts";
import { checkCode } from "./run.ts";

const PROCESSORS = {
  gfx906: "gfx906",
  gfx90a: "gfx90a",
  gfx942: "gfx942",
  "gfx10.3": "gfx1030",
  gfx11: "gfx1100",
  gfx12: "gfx1201",
};

/** A wait as each generation encodes it, from the manuals. `limits` has `load`, or `lds` and `scalar` as one. */
function waitOn(generation, { load, lds }) {
  if (generation === "gfx12")
    return load === undefined
      ? [
          ["s_wait_dscnt", { imm: lds }],
          ["s_wait_kmcnt", { imm: lds }],
        ]
      : [["s_wait_loadcnt", { imm: load }]];
  const [vm, lgkm] = [load ?? 63, lds ?? (generation.startsWith("gfx9") ? 15 : 63)];
  const imm =
    generation === "gfx11"
      ? (vm << 10) | (lgkm << 4) | 7
      : (vm & 15) | ((vm >> 4) << 14) | 0x70 | (lgkm << 8);
  return [["s_waitcnt", { imm }]];
}

const globalLoad = (vdst) => ["global_load_b32", { vdst, vaddr: 9, saddr: DATA }];
const globalStore = ["global_store_b32", { vdata: 9, vaddr: 9, saddr: DATA }];
const ldsLoad = (vdst) => ["ds_load_b32", { vdst, vaddr: 9 }];
const ldsStore = ["ds_store_b32", { vaddr: 9, vdata: 9 }];
const scalarLoad = (sdata) => ["s_load_b32", { sdata, sbase: DATA / 2 }];
const use = (src0) => ["v_mov_b32", { vdst: 8, src0 }];

describe.each(Object.keys(PROCESSORS))("%s", (generation) => {
  const wait = (limits) => waitOn(generation, limits);
  const isGfx9 = generation.startsWith("gfx9");
  const ldsCapacity = isGfx9 ? 15 : 63;

  async function messagesOf(code) {
    const dwords = [...code, ["s_endpgm"]].flatMap((line) => assemble(generation, ...line));
    const processor = PROCESSORS[generation];
    const shape = { check: "waits", processor, waveSize: isGfx9 ? 64 : 32, lds: 64 };
    const { status, findings } = await checkCode(dwords, shape);
    expect(status).toBe("finished");
    return findings.map(({ message }) => message.replace(/ before its .*/, ""));
  }

  test.each([
    ["no wait", [globalLoad(1), use(v(1))], ["v1 is read"]],
    ["a wait", [globalLoad(1), ...wait({ load: 0 }), use(v(1))], []],
    ["a wait on the wrong counter", [globalLoad(1), ...wait({ lds: 0 }), use(v(1))], ["v1 is read"]],
    [
      "a wait for the older of two",
      [globalLoad(1), globalLoad(2), ...wait({ load: 1 }), use(v(1)), use(v(2))],
      ["v2 is read"],
    ],
    [
      "a store that shares the counter only on gfx9",
      [globalLoad(1), globalStore, ...wait({ load: 1 }), use(v(1))],
      isGfx9 ? [] : ["v1 is read"],
    ],
    ["a result that is overwritten", [ldsLoad(8), use(number(1))], ["v8 is overwritten"]],
    ["a result that is never used", [ldsLoad(1), ldsLoad(1)], []],
    ["a result that is an address", [ldsLoad(9), globalStore], ["v9 is read"]],
    [
      "scalar loads, which complete in any order",
      [scalarLoad(20), scalarLoad(21), ...wait({ lds: 1 }), use(20)],
      ["s20 is read"],
    ],
    [
      "scalar loads that have all completed",
      [scalarLoad(20), scalarLoad(21), ...wait({ lds: 0 }), use(20)],
      [],
    ],
    [
      "a scalar load that may overtake an LDS load",
      [ldsLoad(1), scalarLoad(20), ...wait({ lds: 1 }), use(v(1))],
      ["v1 is read"],
    ],
    ["a full counter", [ldsLoad(1), ...Array(ldsCapacity).fill(ldsStore), use(v(1))], []],
    [
      "a counter that is one short of full",
      [ldsLoad(1), ...Array(ldsCapacity - 1).fill(ldsStore), use(v(1))],
      ["v1 is read"],
    ],
    [
      "the other half of a register, which a load clears where registers have error correction",
      [
        [`ds_${/gfx1[12]/.test(generation) ? "load" : "read"}_u16_d16_hi`, { vdst: 1, vaddr: 9 }],
        ["ds_store_b16", { vaddr: 9, vdata: 1 }],
      ],
      isGfx9 ? ["v1 is read"] : [],
    ],
  ])("%s", async (_, code, expected) => {
    expect(await messagesOf(code)).toEqual(expected);
  });
});

test("a load at the end of a loop is outstanding at its start", async () => {
  const { findings } = await checkCode(times(5, [use(v(1)), globalLoad(1)]), { check: "waits", threads: 64 });
  expect(findings).toMatchObject([
    { kind: "missing-wait", count: 8, remedy: "wait for vmcnt(0) before the use" },
  ]);
  const [user, load] = findings[0].sites.map(({ location }) => location.frames[0].pc);
  expect(load - user).toBe(4n);
});

test("the remedy gives the loosest wait that will do", async () => {
  const { findings } = await checkCode([globalLoad(1), globalLoad(2), globalLoad(3), use(v(1))], {
    check: "waits",
  });
  expect(findings).toMatchObject([{ remedy: "wait for vmcnt(2) before the use" }]);
});

test("a block does not inherit the loads of the one before", async () => {
  expect((await checkCode([use(v(1)), globalLoad(1)], { check: "waits", blocks: 9 })).findings).toEqual([]);
});
