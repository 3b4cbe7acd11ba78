import { expect, test } from "vitest";
import * as hsa from "../src/generated/constants.ts";
import { u64 } from "../src/server/link/values.ts";
import { LockTable } from "../src/server/memory/lock-table.ts";
import { Program } from "./program.ts";

const HOST_ADDRESS = 0x7f00_0000_0000;

test("blocks start zero, on a page of their own, and large ones on a huge page", () => {
  const program = new Program();
  const seen = new Set();
  // This is enough for the emulator to use freed memory again.
  for (let turn = 0; turn < 30; turn++) {
    const [small, large] = [program.allocate(1), program.allocate(2 ** 22)];
    expect([small % 4096, large % 2 ** 21, program.shared.u32(large + 8)]).toEqual([0, 0, 0]);
    program.shared.setU32(large + 8, 7);
    program.ask("hsa_memory_free", [large]);
    seen.add(large);
  }
  expect(seen.size).toBeLessThan(30);
});

test("the host can touch a GPU's coarse-grained memory only with slack", () => {
  const isAccessible = (program) => program.ask("hsa_amd_memory_pool_allocate", [program.devicePool, 8])[2];
  expect([new Program(), new Program({ slack: true })].map(isAccessible)).toEqual([0, 1]);
});

test("only the start of a live allocation can be freed", () => {
  const program = new Program();
  const block = program.allocate(100);
  const others = [block + 4, program.queue(), program.load().addressOf("counter"), HOST_ADDRESS];
  const free = (address) => program.call("hsa_memory_free", [address]).status;
  expect([...others, block, block].map(free)).toEqual([
    ...others.map(() => hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION),
    hsa.HSA_STATUS_SUCCESS,
    hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION,
  ]);
});

test("an allocation that cannot fit is refused, with one line however often it is tried", () => {
  const program = new Program();
  const statuses = [1, 2].map(
    () => program.call("hsa_amd_memory_pool_allocate", [program.devicePool, 5 * 2 ** 30]).status,
  );
  expect(statuses).toEqual([
    hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION,
    hsa.HSA_STATUS_ERROR_INVALID_ALLOCATION,
  ]);
  expect(program.said).toEqual([expect.stringMatching(/^cannot allocate 5368709120 bytes: .* 4 GiB$/)]);
});

test.each([
  [{}, { width: 100 }, undefined],
  [{}, { width: 101 }, /^cannot copy 101 bytes to 0x\w+: it goes past the end of the block of 100 bytes/],
  [{ slack: true }, { width: 101 }, undefined],
  [{}, { width: 10, height: 4, pitch: 30 }, undefined],
  [{}, { width: 11, height: 4, pitch: 30 }, /^cannot copy 44 bytes to/],
  [{}, { width: 1, offset: 100 }, /no block is there/],
])(
  "with %j, a copy of %j into 100 bytes is checked",
  (settings, { width, height = 1, pitch = 0, offset = 0 }, refusal) => {
    const program = new Program(settings);
    const shape = u64(program.allocate(100) + offset, pitch, 0, HOST_ADDRESS, width, 0, width, height, 1);
    const { status } = program.call("hsa_memory_copy", [], shape);
    expect(status).toBe(refusal ? hsa.HSA_STATUS_ERROR_INVALID_ARGUMENT : hsa.HSA_STATUS_SUCCESS);
    expect(program.said).toEqual(refusal ? [expect.stringMatching(refusal)] : []);
  },
);

test("the statistics have the peak of each kind of memory that the program asked for", () => {
  const program = new Program();
  program.ask("hsa_memory_free", [program.allocate(300)]);
  program.allocate(200);
  program.allocate(20, program.hostPool);
  program.queue();
  program.ask("hsa_amd_memory_lock", [HOST_ADDRESS, 1, 1, 1]);
  expect(program.runtime.close().statistics.peakMemory).toEqual({ device: 300, host: 20, pinned: 1 });
});

test("another thread's view of the locks follows each change, to the byte", () => {
  const table = new LockTable();
  const view = new LockTable(table.buffer);
  const outer = table.add(1000, 2000, true);
  table.add(1500, 3000, false);
  const permitted = (isWrite) =>
    [996, 1000, 1996, 2996, 2997].filter((address) => view.permits(address, 4, isWrite));
  expect([permitted(false), permitted(true)]).toEqual([
    [1000, 1996, 2996],
    [1000, 1996],
  ]);
  table.remove(outer);
  expect([permitted(false), permitted(true)]).toEqual([[1996, 2996], []]);
});
