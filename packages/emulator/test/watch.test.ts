/** What a watcher is told of instructions. */
import { expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { EXEC, number, v } from "./instructions/assembler.ts";
import { run } from "./kernels.ts";

function watched(probe, code, shape) {
  using machine = new Machine({ probes: [probe] });
  run(machine, code, { lds: 1024, ...shape });
}

/** Each access, as a list of its spans: address, length, first lane and number of lanes. */
function spansOf(code, threads = 8) {
  const heard = [];
  const listener = (_, { count, addresses, lengths, firstLanes, laneCounts }) =>
    heard.push(
      Array.from({ length: count }, (_, at) => [addresses[at], lengths[at], firstLanes[at], laneCounts[at]]),
    );
  watched({ watchAccess: () => listener }, code, { threads });
  return heard;
}

const scaled = (shift) => ["v_lshlrev_b32", { vdst: 2, src0: number(shift), vsrc1: 0 }];
const load = ["ds_load_b32", { vdst: 4, vaddr: 2, offset: 16 }];

test("lanes with consecutive elements, or with one address, make one span", () => {
  expect(spansOf([scaled(2), load])).toEqual([[[16, 32, 0, 8]]]);
  expect(spansOf([["v_mov_b32", { vdst: 2, src0: number(4) }], load])).toEqual([[[20, 4, 0, 8]]]);
});

test("a stride or an inactive lane ends a span", () => {
  expect(spansOf([scaled(3), load], 2)).toEqual([
    [
      [16, 4, 0, 1],
      [24, 4, 1, 1],
    ],
  ]);
  const without = (mask) => ["s_and_b32", { sdst: EXEC, ssrc0: EXEC, ssrc1: number(mask) }];
  expect(spansOf([scaled(2), without(0b11011), load])).toEqual([
    [
      [16, 8, 0, 2],
      [28, 8, 3, 2],
    ],
  ]);
  expect(spansOf([scaled(2), without(0), load])).toEqual([]);
});

test("each half of a pair is heard with its own data", () => {
  const heard = [];
  const listener = (_, spans) => heard.push([spans.addresses[0], spans.dataOffset, spans.storedByte(1, 0)]);
  const code = [
    scaled(2),
    ["v_mov_b32", { vdst: 5, src0: number(9) }],
    ["ds_store_2addr_b32", { vaddr: 2, vdata: 0, vdata1: 5, offset: 0x0a00 }],
  ];
  watched({ watchAccess: () => listener }, code, { threads: 2 });
  expect(heard).toEqual([
    [0, 0, 1],
    [40, 4, 9],
  ]);
});

test("a watcher is asked once about a site, and its listener hears every wave of every block", () => {
  const heard = [];
  const probe = {
    dispatchStarted: ({ grid }) => heard.push(`started ${grid[0]}`),
    dispatchEnded: () => heard.push("ended"),
    watch({ instruction }) {
      heard.push(instruction.mnemonic);
      return ({ block, index, threads }) => heard.push([block.position[0], index, threads]);
    },
  };
  watched(probe, [], { blocks: 2, threads: 40 });
  expect(heard).toEqual(["started 80", "s_endpgm", [0, 0, 32], [0, 1, 8], [1, 0, 32], [1, 1, 8], "ended"]);
});

test("a site has one trace for each way in which it is called", () => {
  const traces = [];
  const code = [
    ["v_mov_b32", { vdst: 2, src0: v(9) }],
    ["s_call_b64", { sdst: 30, imm: 2 }],
    ["s_call_b64", { sdst: 30, imm: 1 }],
    ["s_branch", { imm: 3 }],
    load,
    ["s_setpc_b64", { ssrc0: 30 }],
  ];
  watched({ watchAccess: () => (wave) => traces.push(wave.trace()) }, code, { blocks: 2 });
  const [first, second] = traces;
  expect(traces.map(({ id }) => id)).toEqual([first.id, second.id, first.id, second.id]);
  expect(second.stack).toEqual([first.stack[0], first.stack[1] + 4]);
  expect(first.caller.site.target).toBe(first.site);
  expect(first.caller.site.next).toBe(second.caller.site);
});
