/** Precise code leaves out the calls that no probe needs, and no others. */
import { expect, onTestFinished, test } from "vitest";
import { Machine } from "../src/index.ts";
import { HOOK_LINES } from "../src/layout.ts";
import {
  Area,
  addOne,
  DATA,
  finish,
  loadData,
  NULL,
  run,
  start,
  storeData,
  times,
  writeKernel,
} from "./kernels.ts";

const KERNARG_SIZE = 8;

function probed(probes, options = {}) {
  const machine = new Machine({ probes, ...options });
  onTestFinished(() => machine[Symbol.dispose]());
  return machine;
}

/** Notes each time that a wave gets to an instruction that `isWanted`. */
const listening = (heard, isWanted) => ({
  watch: ({ pc, instruction }) =>
    isWanted(instruction, pc) ? () => heard.push(instruction.mnemonic) : undefined,
});

test("a wait that nobody listened to is asked about again once its code has changed", () => {
  const heard = [];
  const machine = probed([listening(heard, ({ kind }) => kind === "fence")]);
  const { packet } = run(machine, [["s_waitcnt"]], { blocks: 2 });
  writeKernel(machine.memory.view(packet, Area.bytes), packet, [["buffer_gl0_inv"]]);
  machine.invalidateCode();
  finish(machine.dispatch({ processor: "gfx1030", packet }));
  expect(heard).toEqual(["buffer_gl0_inv"]);
});

test("sites that share a line of the table keep their own listeners, and are asked about once", () => {
  const [heard, asked] = [[], []];
  const isSecond = ({ kind }, pc) => kind === "wait" && asked.push(pc) === 2;
  const machine = probed([listening(heard, isSecond)]);
  const block = machine.memory.allocate(HOOK_LINES + Area.bytes, 256);
  const packets = [block, block + BigInt(HOOK_LINES)];
  for (const packet of packets) writeKernel(machine.memory.view(packet, Area.bytes), packet, [["s_waitcnt"]]);
  for (const packet of [...packets, ...packets]) finish(machine.dispatch({ processor: "gfx1030", packet }));
  expect([asked.length, heard.length]).toEqual([2, 2]);
});

test("waits are counted for the traffic that is on their counter", () => {
  const counts = [];
  const note = (wave) => counts.push(["load", "store", "lds"].map((traffic) => wave.waitCount(traffic)));
  const forStores = ["s_waitcnt_vscnt", { sdst: NULL }];
  run(probed([{ watchAccess: () => note }]), [
    loadData(1, 0),
    ["s_waitcnt"],
    forStores,
    forStores,
    loadData(1, 0),
  ]);
  const [before, after] = counts;
  expect(after.map((count, at) => count - before[at])).toEqual([1, 2, 1]);
});

test.each([
  [[true], [16]],
  [[false], [8, 16]],
  [
    [true, false],
    [8, 16],
  ],
])("with ignoresArguments %j, scalar loads are heard at %j of 16 bytes of arguments", (flags, expected) => {
  const heard = new Set();
  const watchAccess = () => (wave, spans) => heard.add(spans.start - wave.block.dispatch.argumentsAt);
  const machine = probed(flags.map((ignoresArguments) => ({ watchAccess, ignoresArguments })));
  const packet = machine.memory.allocate(Area.bytes, 256);
  const bytes = machine.memory.view(packet, Area.bytes);
  const loadAt = (offset) => ["s_load_b32", { sdata: 20, sbase: DATA / 2, soffset: NULL, offset }];
  writeKernel(bytes, packet, [loadAt(8), loadAt(16)]);
  bytes[Area.descriptor + KERNARG_SIZE] = 16;
  expect(finish(machine.dispatch({ processor: "gfx1030", packet }))).toBe("finished");
  expect([...heard]).toEqual(expected);
});

test("a probe that requests runs hears the next one of that wave, and no other", () => {
  const heard = [];
  const probe = {
    requestsRuns: true,
    watchAccess: () => (wave, spans) => wave.index === 1 && spans.action === "load" && wave.requestRun(),
    watchRun: (run) => (wave) => heard.push([wave.index, run.steps.length]),
  };
  run(probed([probe]), [loadData(1, 0), addOne(1), addOne(1), storeData(1, 0), addOne(1)], { threads: 64 });
  expect(heard).toEqual([[1, 3]]);
});

test.each([undefined, 1, 2])("stretches have the instructions that runs have, with the seed %s", (seed) => {
  const heard = { stretches: [], runs: [] };
  const noting = (list) => (piece) => (wave) => list.push([wave.index, piece.sites.map(({ pc }) => pc)]);
  const machine = probed([{ watchStretch: noting(heard.stretches), watchRun: noting(heard.runs) }], { seed });
  // The wave leaves its region at the store to the mailbox, and comes back after it.
  const code = times(5, [
    loadData(1, 0),
    addOne(1),
    storeData(1, 256),
    loadData(2, 0),
    addOne(2),
    ["s_barrier"],
  ]);
  const { dispatch, packet } = start(machine, code, { threads: 64 });
  machine.memory.markMailboxes(packet + BigInt(Area.data + 256), 256);
  expect(finish(dispatch)).toBe("finished");
  const pathOf = (list, wave) => list.flatMap(([index, pcs]) => (index === wave ? pcs : []));
  for (const wave of [0, 1]) expect(pathOf(heard.stretches, wave)).toEqual(pathOf(heard.runs, wave));
  expect(pathOf(heard.runs, 0)).toHaveLength(3 + 5 * 9);
  expect(heard.stretches.length).toBeLessThan(heard.runs.length);
});

test("blocks that follow each other within a turn are each heard to start and to end", () => {
  const heard = [];
  const probe = {
    blockStarted: ({ position }) => heard.push(`start ${position[0]}`),
    watchAccess: () => (wave) => heard.push(`load ${wave.block.position[0]}`),
    blockEnded: ({ position, views }) => heard.push(`end ${position[0]} ${views[0].vector(9, 0)}`),
  };
  run(probed([probe]), [loadData(1, 0), addOne(9)], { blocks: 50 });
  const blocks = Array.from({ length: 50 }, (_, at) => [`start ${at}`, `load ${at}`, `end ${at} 1`]);
  expect(heard).toEqual(blocks.flat());
});
