/** Branches, calls, traps, barriers, clocks, messages and hardware registers, and what must change no register. */
import { expect } from "vitest";
import { allOperations } from "../../src/isa/operation.ts";
import { TRAITS } from "../../src/isa/traits.ts";
import { EXEC, LITERAL, lookUp, number, off, VCC, v } from "./assembler.ts";
import { testOf } from "./checks.ts";
import { defaultWaveSize, isGfx9, kernel, runOne, showing } from "./rig.ts";

const EMULATOR_ONLY = { emulatorOnly: true };
const set = (sdst, value) => ["s_mov_b32", { sdst, ssrc0: LITERAL, trailer: value }];
const setMask = (sdst, value) => [`s_mov_b${defaultWaveSize()}`, { sdst, ssrc0: number(value) }];
const setScc = (value) => ["s_cmp_lg_u32", { ssrc0: number(value), ssrc1: number(0) }];
const double = ["s_lshl_b32", { sdst: 8, ssrc0: 8, ssrc1: number(1) }];
const increment = ["s_add_u32", { sdst: 8, ssrc0: 8, ssrc1: number(1) }];

const isTaken = (name, before) =>
  runOne([
    set(8, 1),
    ...before,
    [name, { imm: "end" }],
    set(8, 0),
    "end",
    setMask(EXEC, 1),
    ...showing(8),
  ])[8] === 1;

for (const [zero, nonZero, setTo] of [
  ["s_cbranch_scc0", "s_cbranch_scc1", setScc],
  ["s_cbranch_vccz", "s_cbranch_vccnz", (value) => setMask(VCC, value)],
  ["s_cbranch_execz", "s_cbranch_execnz", (value) => setMask(EXEC, value)],
]) {
  testOf([zero, nonZero], "", () => {
    const outcomes = [zero, nonZero].map((name) => [0, 2].map((value) => isTaken(name, [setTo(value)])));
    expect(outcomes).toEqual([
      [true, false],
      [false, true],
    ]);
  });
}

for (const debuggers of ["sys", "user", "sys_or_user", "sys_and_user"])
  testOf(`s_cbranch_cdbg${debuggers}`, "falls through", () =>
    expect(isTaken(`s_cbranch_cdbg${debuggers}`, [])).toBe(false),
  );

testOf("s_branch", "goes forwards and backwards", () => {
  const jump = (imm) => ["s_branch", { imm }];
  const code = [
    set(8, 1),
    jump("first"),
    "second",
    double,
    jump("end"),
    "first",
    increment,
    jump("second"),
    "end",
  ];
  expect(runOne([...code, ...showing(8)])[8]).toBe(4);
});

testOf(["s_call_b64", "s_swappc_b64", "s_setpc_b64"], "call and return", () => {
  const code = [
    set(8, 1),
    // This call leaves the address of the function after it in s[10:11].
    ["s_call_b64", { sdst: 10, imm: "main" }],
    double,
    ["s_setpc_b64", { ssrc0: 30 }],
    "main",
    ["s_swappc_b64", { sdst: 30, ssrc0: 10 }],
    increment,
    ["s_swappc_b64", { sdst: 30, ssrc0: 10 }],
  ];
  expect(runOne([...code, ...showing(8)])[8]).toBe(6);
});

testOf("s_getpc_b64", "gives the address of the next instruction", () => {
  const code = [
    set(8, 0),
    ["s_getpc_b64", { sdst: 10 }],
    increment,
    ["s_cmp_eq_u32", { ssrc0: 8, ssrc1: number(3) }],
    ["s_cbranch_scc1", { imm: "end" }],
    ["s_setpc_b64", { ssrc0: 10 }],
    "end",
  ];
  expect(runOne([...code, ...showing(8)])[8]).toBe(3);
});

testOf("s_endpgm", "ends the wave", () =>
  expect(runOne([set(8, 1), ...showing(8), ["s_endpgm"]], { 8: 5 })[8]).toBe(5),
);

const stops = (line, message) => expect(() => runOne([line])).toThrow(message);
const goesOn = (...code) =>
  expect(runOne([set(8, 1), ...code, double, ...showing(8)], { 4: 9 })).toMatchObject({ 4: 9, 8: 2 });

testOf(
  "s_trap",
  "traps, unless it is for a debugger",
  () => {
    stops(["s_trap", { imm: 2 }], "trap: the program ran s_trap");
    goesOn(["s_trap", { imm: 3 }]);
  },
  EMULATOR_ONLY,
);

testOf(
  "s_sethalt",
  "traps, unless it clears the flag",
  () => {
    stops(["s_sethalt", { imm: 1 }], "trap: the program ran s_sethalt");
    goesOn(["s_sethalt", { imm: 0 }]);
  },
  EMULATOR_ONLY,
);

testOf("s_code_end", "traps", () => stops(["s_code_end"], "ran past the end of the code"), EMULATOR_ONLY);
testOf("v_illegal", "traps", () => stops(["v_illegal"], "illegal instruction: v_illegal"), EMULATOR_ONLY);

testOf(
  "s_sendmsg",
  "may interrupt the host or free registers, and other messages are refused",
  (generation) => {
    goesOn(["s_sendmsg", { imm: 1 }]);
    stops(["s_sendmsg", { imm: 9 }], "the instruction s_sendmsg is not emulated for message 9");
    const deallocate = ["s_sendmsg", { imm: 3 }];
    if (generation === "gfx11" || generation === "gfx12") goesOn(deallocate);
    else stops(deallocate, "is not emulated for message 3");
  },
  EMULATOR_ONLY,
);

testOf("s_sleep", "comes back", () => goesOn(["s_sleep", { imm: 1 }]));
testOf("s_sleep_var", "comes back", () => goesOn(["s_sleep_var", { ssrc0: 8 }]));
testOf("s_icache_inv", "comes back", () => goesOn(["s_icache_inv"]));

// What probes hear of waits and fences has tests of its own.
for (const { name, kind } of allOperations()) {
  if (kind !== "hint" && kind !== "wait" && kind !== "fence") continue;
  testOf(
    name,
    "changes no register",
    (generation) => {
      const hasRegister = lookUp(generation, name).operands.some(({ field }) => field === "sdst");
      goesOn([name, hasRegister ? { sdst: off(generation) } : {}]);
    },
    { emulatorOnly: kind === "hint" },
  );
}

for (const [name, fields] of [
  ["s_memtime", (sdata) => ({ sdata, ...(isGfx9() ? { hasOffset: 0 } : { soffset: 0 }) })],
  ["s_memrealtime", (sdata) => ({ sdata, ...(isGfx9() ? { hasOffset: 0 } : { soffset: 0 }) })],
  ["s_sendmsg_rtn_b32", (sdst) => ({ sdst, imm: 0x83 })],
  ["s_sendmsg_rtn_b64", (sdst) => ({ sdst, imm: 0x83 })],
]) {
  testOf(name, "reads a clock that advances", () => {
    const after = runOne([
      [name, fields(8)],
      ["s_sleep", { imm: 20 }],
      [name, fields(10)],
      ...showing(8, 10),
    ]);
    expect((after[10] - after[8]) | 0).toBeGreaterThan(0);
  });
}

/** Each run has a value of its own, since LDS may still hold the last. */
let lastValue = 0x5eed;

/** The first wave is slow to store its value. After `barrier`, every wave loads it. */
function afterBarrier(barrier, setUp = []) {
  const code = [
    ...setUp,
    ["v_readfirstlane_b32", { vdst: 8, src0: v(0) }],
    ["s_cmp_lg_u32", { ssrc0: 8, ssrc1: number(0) }],
    ["s_cbranch_scc1", { imm: "meet" }],
    ["s_sleep", { imm: 100 }],
    ["ds_store_b32", { vaddr: 5, vdata: 4 }],
    "meet",
    ...barrier,
    ["ds_load_b32", { vaddr: 5, vdst: 6 }],
  ];
  const value = ++lastValue;
  const lanes = kernel(code)(Array(3 * defaultWaveSize()).fill({ 4: value }));
  expect(lanes.filter((registers) => registers[6] !== value)).toEqual([]);
  return lanes;
}

const wait = ["s_barrier_wait", { imm: 0xffff }];
testOf("s_barrier", "holds every wave", () => afterBarrier([["s_barrier"]]));
testOf(["s_barrier_signal", "s_barrier_wait"], "hold every wave", () =>
  afterBarrier([["s_barrier_signal", { ssrc0: number(-1) }], wait]),
);
testOf("s_barrier_signal_isfirst", "tells one wave that it is first", () => {
  const signal = ["s_barrier_signal_isfirst", { ssrc0: number(-1) }];
  const lanes = afterBarrier([
    setScc(1),
    signal,
    wait,
    ["s_cselect_b32", { sdst: 8, ssrc0: number(1), ssrc1: number(0) }],
    ...showing(8),
  ]);
  expect(lanes.filter((registers) => registers[8] === 1)).toHaveLength(defaultWaveSize());
});

const [MODE, STATUS] = [1, 2];
const field = (id, offset, size) => id | (offset << 6) | ((size - 1) << 11);
const add = (vdst) => ["v_add_f32", { vdst, src0: v(4), vsrc1: 5 }];
const ONE_AND_TINY = { 4: 0x3f800000, 5: 1 };

testOf(["s_round_mode", "s_denorm_mode"], "take effect at the next instruction", () => {
  const code = [add(6), ["s_round_mode", { imm: 1 }], add(7), ["s_denorm_mode", { imm: 0 }], add(8)];
  expect(runOne(code, ONE_AND_TINY)).toMatchObject({ 6: 0x3f800000, 7: 0x3f800001, 8: 0x3f800000 });
});

testOf(["s_setreg_b32", "s_getreg_b32"], "write and read a field of the mode register", () => {
  const code = [
    set(8, 1),
    ["s_setreg_b32", { sdst: 8, imm: field(MODE, 0, 2) }],
    add(7),
    ["s_getreg_b32", { sdst: 9, imm: field(MODE, 0, 8) }],
  ];
  expect(runOne([...code, ...showing(9)], ONE_AND_TINY)).toMatchObject({ 7: 0x3f800001, 9: 0xf1 });
});

testOf("s_getreg_b32", "reads from the status whether exec and vcc are zero", () => {
  const flags = (exec, vcc) => {
    const read = ["s_getreg_b32", { sdst: 8, imm: field(STATUS, 9, 2) }];
    return runOne([setMask(VCC, vcc), setMask(EXEC, exec), read, setMask(EXEC, 1), ...showing(8)])[8];
  };
  expect([flags(1, 1), flags(0, 1), flags(1, 0)]).toEqual([0, 1, 2]);
});

testOf(
  "s_setreg_b32",
  "is refused where it would turn on what is not emulated",
  (generation) => {
    const write = (trailer, imm) => ["s_setreg_imm32_b32", { imm, trailer }];
    const exceptions = field(generation === "gfx12" ? 18 : 3, 0, 5);
    goesOn(write(0, exceptions), write(0, field(MODE, 12, 7)));
    stops(write(4, exceptions), "is not emulated where it raises or enables a floating-point exception");
    if (generation !== "gfx12") stops(write(4, field(MODE, 12, 7)), "is not emulated where it enables traps");
    if (isGfx9()) stops(write(1, field(MODE, 28, 1)), "skips or indexes vector instructions");
    stops(write(0, field(6, 0, 8)), "is not emulated for hardware register 6");
  },
  EMULATOR_ONLY,
);

const gws = (name, fields) => [`ds_gws_${name}`, { gds: 1, offset: 5, ...fields }];
const withCount = (generation, count) => [
  set(TRAITS[generation].m0Code, 2 << 16),
  ["v_mov_b32", { vdst: 7, src0: number(count) }],
];

/** The first wave runs `first`, and the others run `rest`. */
const byWave = (first, rest) => [
  ["s_cmp_lg_u32", { ssrc0: 8, ssrc1: number(0) }],
  ["s_cbranch_scc1", { imm: "rest" }],
  ...first,
  ["s_branch", { imm: "both" }],
  "rest",
  ...rest,
  "both",
];

// A GPU gives these resources only to a cooperative queue.
for (const [names, count, meeting] of [
  [["barrier"], 2, [gws("barrier", { vaddr: 7 }), gws("barrier", { vaddr: 7 })]],
  [["sema_v", "sema_p"], 0, byWave([gws("sema_v"), gws("sema_v")], [gws("sema_p")])],
  [
    ["sema_br"],
    0,
    byWave([["v_mov_b32", { vdst: 7, src0: number(2) }], gws("sema_br", { vaddr: 7 })], [gws("sema_p")]),
  ],
  [["sema_release_all"], 0, byWave([gws("sema_release_all")], [gws("sema_p")])],
]) {
  testOf(
    ["init", ...names].map((name) => `ds_gws_${name}`),
    "hold waves until the first lets them go",
    (generation) =>
      afterBarrier(meeting, [...withCount(generation, count), gws("init", { vaddr: 7 }), ["s_barrier"]]),
    EMULATOR_ONLY,
  );
}

testOf("s_setvskip", "skips vector instructions, and no others, until it is cleared", () => {
  const move = (vdst, value) => ["v_mov_b32", { vdst, src0: number(value) }];
  const skipIfBit = (bit) => ["s_setvskip", { ssrc0: number(0b10), ssrc1: number(bit) }];
  const code = [
    set(8, 1),
    move(4, 1),
    skipIfBit(1),
    move(4, 2),
    ["ds_load_b32", { vaddr: 0, vdst: 5 }],
    double,
    skipIfBit(0),
    move(6, 3),
    ...showing(8),
  ];
  expect(runOne(code, { 5: 9 })).toMatchObject({ 4: 1, 5: 9, 6: 3, 8: 2 });
});
