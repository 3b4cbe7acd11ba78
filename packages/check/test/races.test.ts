import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { number, v } from "../../emulator/test/instructions/assembler.ts";
import { finish, inBlock, inWave, run, set, start, storeData, times } from "../../emulator/test/kernels.ts";
import { checkRaces, surprisesIn } from "./race-cases.ts";
import { checkCode, checkProgram, linesOf, onCheckedMachine } from "./run.ts";

const SOURCE = readFileSync(
  new URL("../../../tooling/device-client/programs/races.c", import.meta.url),
  "utf8",
);
const M0 = 124;
const lineOf = (mark) => SOURCE.split("\n").findIndex((line) => new RegExp(`@${mark}(?!-)`).test(line)) + 1;
const messagesOf = ({ findings }) => findings.map(({ message }) => message);

test.for([
  ["gfx942", undefined],
  ["gfx1030", undefined],
  ["gfx1201", undefined],
  ["gfx1201", 1],
  ["gfx942", 2],
])("on %s with the seed %s, each mistake is found and correct code is silent", async ([target, seed]) => {
  expect(await surprisesIn(`races-${target}`, target, { seed })).toEqual([]);
});

describe("a race's finding", () => {
  test("has both threads, both lines and a count", async () => {
    const { findings } = await checkRaces("races-gfx1030", "reverse_without_barrier");
    expect(findings).toMatchObject([{ check: "races", kind: "data-race", count: 4 * 128 }]);
    const [{ sites, address }] = findings;
    expect(sites.map(({ action }) => action)).toEqual(["write of 4 bytes", "earlier read of 4 bytes"]);
    expect(linesOf(findings[0], "races.c")).toEqual([lineOf("reverse-write"), lineOf("reverse-read")]);
    const [writer, reader] = sites.map(({ location }) => location.thread[0]);
    expect([reader, address]).toEqual([127 - writer, BigInt(4 * writer)]);
  });

  test("has both backtraces, though the earlier wave has ended", async () => {
    const { findings } = await checkRaces("races-gfx1201", "through_calls");
    const summary = findings[0].sites.map(({ location: { block, thread, frames } }) => [
      block[0],
      thread[0],
      frames.map(({ line }) => line),
    ]);
    expect(summary).toEqual([
      [1, 3, [lineOf("get"), lineOf("get-caller")]],
      [0, 0, [lineOf("put"), lineOf("put-caller")]],
    ]);
  });
});

test("a skipped barrier's finding has the one that was skipped and the one that was reached", async () => {
  const { findings } = await checkRaces("races-gfx1201", "lanes_skip_a_barrier");
  expect(findings.map((finding) => linesOf(finding, "races.c"))).toEqual([
    [lineOf("reached"), lineOf("skipped")],
  ]);
});

test.for([
  ["lanes_exchange", [/lanes of one wave read and write/]],
  ["same_value", [/write the same global memory/]],
  ["volatile_increment", [/two blocks read and write/]],
  ["hand_off_by_volatile_flag", []],
  ["rotate_with_barriers", []],
  ["histogram_with_barrier", []],
  ["one_lock", []],
  ["hand_off", []],
])("strict-races says of %s: %s", async ([kernel, patterns]) => {
  const messages = messagesOf(await checkRaces("races-gfx1201", kernel, { check: "strict-races" }));
  expect(messages).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
});

describe("a barrier", () => {
  const store = inWave(0, [["ds_store_b32", { vaddr: 9, vdata: 9 }]]);
  const load = inWave(1, [["ds_load_b32", { vaddr: 9, vdst: 1 }]]);
  const waitForLds = ["s_waitcnt", { imm: 0xc07f }];
  const check = async (code) => messagesOf(await checkCode(code, { check: "races", threads: 64, lds: 4 }));

  test("orders a write only if that was waited for", async () => {
    expect(await check([...store, waitForLds, ["s_barrier"], ...load])).toEqual([]);
    expect(await check([...store, ["s_barrier"], ...load])).toEqual([expect.stringMatching(/did not wait/)]);
  });

  test("may pass a write in flight that nobody reads until the next", async () => {
    expect(await check([...store, ["s_barrier"], waitForLds, ["s_barrier"], ...load])).toEqual([]);
  });
});

test("a split barrier orders what is before its signal, and not what is between its halves", async () => {
  const check = async (kernel) => messagesOf(await checkRaces("races-gfx1201", kernel));
  expect(await check("write_before_signal")).toEqual([]);
  expect(await check("write_after_signal")).toEqual([expect.stringMatching(/threads of one block/)]);
  expect(await check("read_after_signal")).toEqual([expect.stringMatching(/threads of one block/)]);
});

test("the global wave sync orders the blocks of a cooperative grid, round by round", async () => {
  const gws = (name) => [
    set(7, 1),
    ["s_mov_b32", { sdst: M0, ssrc0: number(0) }],
    [`ds_gws_${name}`, { gds: 1, vaddr: 7 }],
  ];
  const meet = [...gws("barrier"), ["buffer_gl1_inv"]];
  const write = (block) => inBlock(block, [set(1, block + 1), storeData(1, 0)]);
  const check = async (code) => {
    const use = (machine) => run(machine, gws("init")) && run(machine, code, { blocks: 2 });
    return messagesOf(await onCheckedMachine(use, { check: "races" }));
  };
  expect(await check([...write(1), ...meet, ...write(0), ...meet, ...write(1)])).toEqual([]);
  expect(await check([...meet, ...write(0), ...write(1), ...meet])).toEqual([
    expect.stringMatching(/two blocks/),
  ]);
});

describe("two launches that write one word", () => {
  /** Both use the first one's data, and store different values. */
  function launch(machine, value, shared) {
    const { packet, dispatch } = start(machine, [
      ["v_mov_b32", { vdst: 1, src0: number(value) }],
      storeData(1, 0),
    ]);
    const kernarg = (at) => machine.memory.view(at + 40n, 8);
    if (!shared) return { packet, dispatch };
    dispatch.stop();
    kernarg(packet).set(kernarg(shared));
    return { packet, dispatch: machine.dispatch({ processor: "gfx1030", packet }) };
  }

  test.for([
    ["race if they overlap", true, [expect.stringMatching(/kernels that run at the same time/)]],
    ["are ordered if one ends before the other starts", false, []],
  ])("%s", async ([, overlaps, expected]) => {
    const results = await onCheckedMachine(
      (machine) => {
        // While a third is running, the history of the first cannot simply be dropped.
        start(machine, []);
        const first = launch(machine, 1);
        if (!overlaps) finish(first.dispatch);
        finish(launch(machine, 2, first.packet).dispatch);
        finish(first.dispatch);
      },
      { check: "races" },
    );
    expect(messagesOf(results)).toEqual(expected);
  });
});

describe("shadow memory", () => {
  const overwrite = times(100_000, [["v_mov_b32", { vdst: 1, src0: v(0) }], storeData(1, 8)]);

  test("does not grow with the length of a run, and keeps an access from its start", async () => {
    const code = [
      ...inWave(0, [storeData(0, 0), ...overwrite]),
      ["s_sleep"],
      ...inWave(1, [...times(2000, [["s_sleep"]]), storeData(0, 0)]),
    ];
    const options = { check: "races", shadowBytes: 2 ** 22 };
    const { findings } = await onCheckedMachine((machine) => run(machine, code, { threads: 33 }), options);
    expect(findings.map(({ sites }) => sites.map(({ location }) => location.thread[0]))).toContainEqual([
      32, 1,
    ]);
  });

  test("that runs out is an error which says so", async () => {
    await expect(
      checkRaces("races-gfx1030", "exchange_in_block", { shadowBytes: 8192 }),
    ).rejects.toMatchObject({
      code: "OUT_OF_MEMORY",
      message: expect.stringMatching(/^out of shadow memory: .*; check a smaller input/),
    });
  });
});

test("a program that runs out of shadow memory ends with the loader's error", async () => {
  await expect(checkProgram("hello", { check: "races", shadowBytes: 1000 })).rejects.toMatchObject({
    name: "LoaderError",
    code: "OUT_OF_MEMORY",
    message: expect.stringMatching(/out of shadow memory/),
  });
});

test("many waves that call the host are silent", async () => {
  const { findings, status } = await checkProgram("hello", {
    check: "races,barriers",
    blocks: 2,
    threads: 128,
  });
  expect({ findings, status }).toEqual({ findings: [], status: 0 });
});
