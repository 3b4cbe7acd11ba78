import { readFileSync } from "node:fs";
import { readImage } from "@gpu/codeobject";
import { describe, expect, test } from "vitest";
import { describeThread } from "../src/diagnose/text.ts";
import { Machine } from "../src/index.ts";
import { MAX_CALLS } from "../src/layout.ts";
import { number } from "./instructions/assembler.ts";
import { Area, run, start, storeData } from "./kernels.ts";

const machine = new Machine({ workers: 1 });
const trap = ["s_trap", { imm: 2 }];
/** Calls the code that lies `dwords` past the next instruction. */
const call = (dwords) => ["s_call_b64", { sdst: 30, imm: dwords }];
/** A kernel's own code comes after two dwords that clear v9. */
const dwordsInto = (packet, { frames }) => frames.map(({ pc }) => (Number(pc - packet) - Area.code - 8) / 4);

test("a fault has the calls that have not returned, innermost first", () => {
  const code = [call(1), call(1), ["s_setpc_b64", { ssrc0: 30 }], call(0), trap];
  const { status, packet } = run(machine, code);
  expect(dwordsInto(packet, status.report.locations[0])).toEqual([4, 3, 1]);
  expect(status.message.match(/called from/g)).toHaveLength(2);
  expect(structuredClone(status).report.locations).toEqual(status.report.locations);
});

test("a recursion too deep to record keeps its outermost calls, and counts the rest", () => {
  const { dispatch } = start(machine, [call(-1)]);
  dispatch.step();
  const { locations, lines } = dispatch.locateWaves();
  dispatch.stop();
  expect(locations[0].frames).toHaveLength(MAX_CALLS + 1);
  expect(lines.slice(1)).toEqual([
    `  called through ${locations[0].unrecordedCalls} frames, too deep to record`,
    expect.stringContaining(`(${MAX_CALLS} times)`),
  ]);
});

test("the wave that stored to a mailbox is found while it is held", () => {
  const { dispatch, packet } = start(machine, [call(0), storeData(9, 64)], { threads: 8 });
  const mailbox = packet + BigInt(Area.data + 64);
  machine.memory.markMailboxes(mailbox, 64);
  dispatch.step();
  expect(dispatch.locateCaller(mailbox + 4n).locations).toEqual([]);
  expect(dispatch.locateCaller(mailbox, 5).locations).toMatchObject([
    { thread: [5, 0, 0], frames: { length: 2 } },
  ]);
  dispatch.stop();
});

describe("the thread that is named exists", () => {
  const spill = ["buffer_store_b32", { vdata: 0, srsrc: 0, soffset: number(0), offset: 64 }];
  const setExec = (value) => ["s_mov_b32", { sdst: 126, ssrc0: number(value) }];

  test.for([
    ["only lanes without a thread are active", [setExec(-2), spill]],
    ["no lane is active", [setExec(0), trap]],
  ])("when %s", ([, code]) => {
    expect(run(machine, code, { threads: 1, stack: 4 }).status.thread).toEqual([0, 0, 0]);
  });
});

describe("source lines", () => {
  const path = new URL("../../../tooling/device-client/images/endings.hsaco", import.meta.url);
  /** Without its arguments the program faults at once. Its image is unloaded before the report is read. */
  function report() {
    using program = machine.load(readImage(readFileSync(path)));
    const args = new Uint8Array(BigUint64Array.of(2n, 0n, 0n, 0n).buffer);
    return program
      .kernel("_start")
      .launch({ blocks: [1, 1, 1], threads: [1, 1, 1], args })
      .step().report;
  }

  test("come from the image's debug information", async () => {
    const { locations } = await report().withSource();
    expect(
      locations[0].frames.map(({ function: name, file }) => `${name} ${file.split("/").at(-1)}`),
    ).toEqual(["main endings.c", "_start start.c"]);
  });

  test("or from a symboliser that is passed in, whose text is escaped", async () => {
    const { lines } = await report().withSource(async () => [
      { name: "_ZN5space5innerEv", file: "a\u001b.h", line: 3, column: 1, inlined: true },
      { name: undefined, file: "b.c", line: 0, column: 0, inlined: false },
    ]);
    expect(lines.slice(2, 4)).toEqual(["at a\\x1b.h:3 in space::inner", "inlined at b.c in main"]);
  });

  test("are left out if the symboliser fails", async () => {
    const plain = report();
    expect((await plain.withSource(() => Promise.reject(new Error("damaged")))).lines).toEqual(plain.lines);
  });
});

test("a long backtrace keeps both of its ends", () => {
  const frames = Array.from({ length: 100 }, (_, n) => ({
    pc: 0n,
    function: `f${n}`,
    offset: 4,
    inlined: false,
  }));
  const lines = describeThread({ kernel: "k", block: [0, 0, 0], thread: [0, 0, 0], frames });
  expect([lines.length, lines[1], lines[13], lines.at(-1)]).toEqual([
    26,
    "called from f1+0x4",
    "... 75 more",
    "called from f99+0x4",
  ]);
});
