import { expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { number } from "./instructions/assembler.ts";
import { addToData, finish, inBlock, loadData, run, set, start, times } from "./kernels.ts";

const M0 = 124;
const BLOCKS = 12;
const ROUNDS = 50;

const gws = (name, count) => [
  set(7, count),
  ["s_mov_b32", { sdst: M0, ssrc0: number(0) }],
  [`ds_gws_${name}`, { gds: 1, vaddr: 7 }],
];

/** In each round every block counts itself, and then adds the count that it sees to a total. */
const rounds = times(ROUNDS, [
  set(1, 1),
  addToData(1, 0),
  ...gws("barrier", BLOCKS - 1),
  loadData(2, 0),
  addToData(2, 4),
  ...gws("barrier", BLOCKS - 1),
]);

test.for([{ workers: 1 }, { workers: 3 }, { seed: 7 }])(
  "a grid meets at a barrier that an earlier kernel set up, with %j",
  (options) => {
    using machine = new Machine(options);
    expect(run(machine, gws("init", BLOCKS - 1)).status).toBe("finished");
    const { status, data } = run(machine, rounds, { blocks: BLOCKS });
    expect(status).toBe("finished");
    expect([...data.subarray(0, 2)]).toEqual([
      BLOCKS * ROUNDS,
      (BLOCKS * BLOCKS * ROUNDS * (ROUNDS + 1)) / 2,
    ]);
  },
);

test("a probe hears every signal before any wait", () => {
  const heard = [];
  const probe = { globalSync: (_wave, resource, phase) => heard.push(`${phase} ${resource}`) };
  using machine = new Machine({ probes: [probe] });
  run(machine, gws("init", 2));
  heard.length = 0;
  expect(finish(start(machine, gws("barrier", 2), { blocks: 3 }).dispatch)).toBe("finished");
  expect(heard).toEqual([...Array(3).fill("signal 0"), ...Array(3).fill("wait 0")]);
});

test("a barrier that one block never reaches is a deadlock", () => {
  using machine = new Machine({ workers: 1 });
  run(machine, gws("init", 2));
  const { dispatch } = start(machine, [...inBlock(1, [["s_endpgm"]]), ...gws("barrier", 2)], { blocks: 3 });
  while (!dispatch.stall) expect(dispatch.step()).not.toBe("finished");
  expect(dispatch.stall.isCertain).toBe(true);
});
