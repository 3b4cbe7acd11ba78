import { describe, expect, test } from "vitest";
import * as hsa from "../src/generated/constants.ts";
import {
  amd_signal_t,
  hsa_amd_barrier_value_packet_t,
  hsa_barrier_and_packet_t,
} from "../src/generated/layouts.ts";
import { struct, u16, u32, u64 } from "../src/server/link/values.ts";
import { CALLBACK, Program } from "./program.ts";

const barrier = (type, dependencies, completion) =>
  struct(hsa_barrier_and_packet_t, {
    header: u16(type),
    dep_signal: u64(...dependencies),
    completion_signal: u64(completion),
  });

test("a queue runs more packets than its ring holds, and times each", async () => {
  const program = new Program();
  const { addressOf } = program.load();
  const queue = program.queue();
  let last;
  const before = process.hrtime.bigint();
  for (let turn = 0; turn < 150; turn++) {
    last = program.dispatch(queue, addressOf("count.kd"), { threads: 2 });
    if (turn % 50 === 49) await program.settle();
  }
  expect(program.shared.u32(addressOf("counter"))).toBe(100 + 2 * 150);
  expect(program.valueOf(last)).toBe(0);
  const [start, end] = ["start_ts", "end_ts"].map((field) =>
    program.shared.i64(last + amd_signal_t.offsets[field]),
  );
  expect([before < start, start < end, end < process.hrtime.bigint()]).toEqual([true, true, true]);
  expect(program.runtime.close().statistics.kernels).toMatchObject([{ name: "count", launches: 150 }]);
});

test("a kernel that waits for the host holds up its own queue, and no other GPU's", async () => {
  const program = new Program({ gpus: 2, trace: true });
  const { addressOf } = program.load();
  const [first, second] = program.gpus.map((gpu) => program.queue(gpu));
  const words = program.allocate(8, program.hostPool);
  const signals = [
    program.dispatch(first, addressOf("await_host.kd"), { args: [words] }),
    program.dispatch(first, addressOf("nothing.kd")),
    program.dispatch(second, addressOf("count.kd")),
  ];
  await program.settle();
  expect(signals.map((signal) => program.valueOf(signal))).toEqual([1, 1, 0]);
  program.shared.setU32(words, 41);
  await program.settle();
  expect(program.shared.u32(words + 4)).toBe(42);
  expect(program.records.filter(({ type }) => type === "kernel")).toMatchObject([
    { name: "count", gpu: 1 },
    { name: "await_host", gpu: 0 },
    { name: "nothing", gpu: 0 },
  ]);
});

describe("barriers", () => {
  const types = { AND: hsa.HSA_PACKET_TYPE_BARRIER_AND, OR: hsa.HSA_PACKET_TYPE_BARRIER_OR };

  test.each([
    ["AND", [1, 0], false],
    ["AND", [0, 0], true],
    ["OR", [1, 1], false],
    ["OR", [1, 0], true],
    ["OR", [], true],
  ])("%s of %j is open: %s", async (kind, values, isOpen) => {
    const program = new Program();
    const done = program.signal(1);
    const dependencies = [0, ...values.map((value) => program.signal(value))];
    program.submit(program.queue(), barrier(types[kind], dependencies, done));
    await program.settle();
    expect(program.valueOf(done) === 0).toBe(isOpen);
  });

  test("AMD's barrier compares a signal's masked value", async () => {
    const program = new Program();
    const [watched, done] = [program.signal(0xf4), program.signal(1)];
    const packet = struct(hsa_amd_barrier_value_packet_t, {
      "header.AmdFormat": Uint8Array.of(hsa.HSA_AMD_PACKET_TYPE_BARRIER_VALUE),
      signal: u64(watched),
      value: u64(5),
      mask: u64(0xf),
      cond: u32(hsa.HSA_SIGNAL_CONDITION_GTE),
      completion_signal: u64(done),
    });
    program.submit(program.queue(), packet);
    await program.settle();
    expect(program.valueOf(done)).toBe(1);
    program.setSignal(watched, 5);
    await program.settle();
    expect(program.valueOf(done)).toBe(0);
  });
});

describe("failures", () => {
  test.each([
    [
      "a packet of an unknown type",
      barrier(77, [], 0),
      hsa.HSA_STATUS_ERROR_INVALID_PACKET_FORMAT,
      "does not run packets of type 77",
    ],
    [
      "a wild signal",
      barrier(hsa.HSA_PACKET_TYPE_BARRIER_AND, [64], 0),
      hsa.HSA_STATUS_ERROR_INVALID_SIGNAL,
      "the signal 0x40",
    ],
  ])("%s stops its queue", async (_, packet, status, message) => {
    const program = new Program();
    const [queue, later] = [program.queue(), program.signal(1)];
    program.submit(queue, packet);
    program.submit(queue, barrier(hsa.HSA_PACKET_TYPE_BARRIER_AND, [], later));
    await program.settle();
    expect(program.orders).toEqual([["reportQueueError", 125, CALLBACK, 0n, queue, status]]);
    expect(program.said).toEqual([expect.stringContaining(message)]);
    expect(program.valueOf(later)).toBe(1);
  });

  test("a kernel that has been unloaded is not run", async () => {
    const program = new Program();
    const { executable, addressOf } = program.load();
    const [queue, kernel] = [program.queue(), addressOf("nothing.kd")];
    program.dispatch(queue, kernel);
    await program.settle();
    program.ask("hsa_executable_destroy", [executable]);
    program.dispatch(queue, kernel);
    await program.settle();
    expect(program.said).toEqual([expect.stringContaining("no loaded code object has one there")]);
  });

  async function reverse(settings, { bytes, lds }) {
    const program = new Program(settings);
    const kernel = program.load().addressOf("reverse.kd");
    // The hidden arguments start with three dwords of block counts, and then the size of a block.
    const hidden = [0, 9 * 2 ** 32];
    const signal = program.dispatch(program.queue(), kernel, {
      args: [program.allocate(bytes), ...hidden],
      threads: 9,
      lds,
    });
    await program.settle();
    return { program, hasEnded: program.valueOf(signal) === 0 };
  }

  test("one word past a block faults, in the thread that went there", async () => {
    const { program, hasEnded } = await reverse({}, { bytes: 32, lds: 36 });
    expect(hasEnded).toBe(false);
    expect(program.orders).toEqual([["reportMemoryFault", 139, expect.any(Uint8Array)]]);
    expect(program.said).toEqual([
      expect.stringMatching(/0 bytes past the end of the block of 32 bytes.*--slack$/s),
    ]);
    expect(program.records).toMatchObject([
      { type: "failure", kind: "memory", status: 139, locations: [{ kernel: "reverse", thread: [8, 0, 0] }] },
    ]);
  });

  test("slack lets a kernel go a little past its block and its LDS", async () => {
    expect((await reverse({}, { bytes: 36, lds: 32 })).hasEnded).toBe(false);
    expect((await reverse({ slack: true }, { bytes: 32, lds: 32 })).hasEnded).toBe(true);
  });

  test("a timeout says where the waves are, and ends the program", async () => {
    const program = new Program();
    const args = [program.allocate(8)];
    program.dispatch(program.queue(), program.load().addressOf("await_host.kd"), { args });
    await program.settle();
    await program.runtime.timeOut(2);
    expect(program.said).toEqual([
      expect.stringMatching(/^timed out after 2 s\n {2}1 wave of kernel await_host/),
    ]);
    expect(program.orders).toEqual([["end", 124]]);
  });
});
