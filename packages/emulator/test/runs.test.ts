/** What `watchRun` hears. */
import { expect, onTestFinished, test } from "vitest";
import { Machine, Register } from "../src/index.ts";
import { number, v } from "./instructions/assembler.ts";
import { addOne, loadData, run, set, storeData, times } from "./kernels.ts";

function watching(watchRun, options = {}) {
  const machine = new Machine({ probes: [{ watchRun }], ...options });
  onTestFinished(() => machine[Symbol.dispose]());
  return machine;
}

/** The runs of a kernel, without the first and the last instruction, which every kernel of these tests has. */
function runsOf(code) {
  const runs = [];
  run(
    watching(({ steps }) => void runs.push([...steps])),
    code,
  );
  runs[0].shift();
  runs.at(-1).pop();
  return runs.filter((steps) => steps.length > 0);
}

const names = (registers) => registers.map(({ name }) => name).join(" ");

test("a run ends at an access, at a write to exec and at a branch", () => {
  const code = [
    ...[addOne(1), loadData(2, 0)],
    ...[["s_waitcnt"], addOne(2), ["v_cmpx_eq_u32", { src0: number(0), src1: v(9) }]],
    ...[addOne(3), ["s_cbranch_execz", { imm: 0 }]],
    addOne(4),
  ];
  expect(runsOf(code).map((steps) => steps.length)).toEqual([2, 3, 2, 1]);
});

test.each([
  [["s_addc_u32", { sdst: 20, ssrc0: 21, ssrc1: number(1) }], "s21 scc", "s20 scc"],
  [["s_mul_i32", { sdst: 20, ssrc0: 21, ssrc1: 22 }], "s21 s22", "s20"],
  [["s_cmov_b64", { sdst: 20, ssrc0: 22 }], "s22 s23 scc s20 s21", "s20 s21"],
  [["s_or_saveexec_b32", { sdst: 20, ssrc0: number(0) }], "exec_lo", "s20 scc exec_lo"],
  [["v_fmac_f32", { vdst: 1, src0: 20, vsrc1: 2 }], "s20 v2 v1", "v1"],
  [["s_cbranch_vccz", { imm: 0 }], "vcc_lo", ""],
  [storeData(3, 0), "s4 s5 v9 v3", ""],
])("%j has the operands that its encoding leaves unnamed", (instruction, reads, writes) => {
  const [[step]] = runsOf([instruction]);
  expect([names(step.reads), names(step.writes)]).toEqual([reads, writes]);
});

test.each([undefined, 1, 2])("each instruction is heard once for each wave, with the seed %s", (seed) => {
  let heard = 0;
  function count({ steps }) {
    return () => {
      heard += steps.length;
    };
  }
  const code = times(3000, [loadData(1, 0), addOne(1), storeData(1, 4)]);
  expect(run(watching(count, { seed }), code, { threads: 64, blocks: 2 }).status).toBe("finished");
  expect(heard).toBe(4 * (3 + 3000 * 6));
});

test("a rehearsal computes on a copy, and leaves the wave alone", () => {
  const register = Register.firstVector + 1;
  let rehearsed;
  const machine = watching(({ steps, rehearse }) => (wave) => {
    if (steps.at(-1).access?.data.length !== 1) return;
    const copy = rehearse(wave);
    copy.copy(register);
    copy.words[copy.indexOf(register)] *= 10;
    copy.execute(0);
    rehearsed = copy.words[copy.indexOf(register)];
  });
  const { data } = run(machine, [set(1, 4), loadData(2, 0), addOne(1), storeData(1, 0)]);
  expect([rehearsed, data[0]]).toEqual([41, 5]);
});
