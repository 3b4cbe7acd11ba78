/** Runs a few instructions as a kernel, with chosen values in their registers. */
import { assembleAll, EXEC, lookUp, number, off, VCC, v } from "./assembler.ts";
import { codeObject } from "./code-object.ts";
import { MAX_THREADS, RECORD_BYTES, SPARE_BYTES } from "./runner.ts";

const ROUNDINGS = ["nearest", "up", "down", "zero"];
/** Each thread's v4 to v15 are loaded before the code runs, and stored after it. */
const REGISTERS = Array.from({ length: 12 }, (_, index) => 4 + index);
/** On entry these scalar registers hold the address of the spare global memory, and v0 is the thread's number. */
export const SPARE = 2;

/** The runner and the generation of the test that is running, and the operations that it has assembled. */
let target;

/** Runs `body` with this runner and generation. Returns the operations that it has tried. */
export function onTarget(runner, generation, body) {
  target = { runner, generation, operations: new Set() };
  body();
  return target.operations;
}

export const currentGeneration = () => target.generation;
export const isOnGpu = () => target.runner.isGpu === true;
export const isGfx9 = () => target.generation.startsWith("gfx9");
export const defaultWaveSize = () => (isGfx9() ? 64 : 32);

function modeBits({
  rounding = "nearest",
  flush = false,
  ieee = true,
  dx10Clamp = true,
  saturateHalves = false,
}) {
  const floats = ROUNDINGS.indexOf(rounding) * 0b0101 + (flush ? 0 : 0xf0);
  const optional = target.generation === "gfx12" ? 0 : (dx10Clamp << 21) | (ieee << 23);
  return (floats << 12) | optional | (saturateHalves << 26);
}

/** These generations leave it to the kernel to point `flat_scratch` at its stack. */
const setsUpStack = (stackBytes) => stackBytes > 0 && /^gfx(90|10)/.test(target.generation);

/** The descriptor asks for so many VGPRs, for as many AGPRs on gfx9, and for the arguments' address in s[0:1]. */
function descriptorWords({ waveSize, mode, stackBytes, vectorRegisters }) {
  const [ARGUMENTS, FLAT_SCRATCH_INIT, WAVE32, MEM_ORDERED] = [1 << 3, 1 << 5, 1 << 10, 1 << 30];
  const userRegisters = setsUpStack(stackBytes) ? 4 : 2;
  return {
    rsrc1:
      modeBits(mode) | (vectorRegisters / (waveSize === 32 ? 8 : 4) - 1) | (isGfx9() ? 7 << 6 : MEM_ORDERED),
    rsrc2: (userRegisters << 1) | Number(stackBytes > 0),
    rsrc3: /^gfx9(0a|42|50)/.test(target.generation) ? vectorRegisters / 4 - 1 : 0,
    properties:
      ARGUMENTS | (setsUpStack(stackBytes) ? FLAT_SCRATCH_INIT : 0) | (waveSize === 32 ? WAVE32 : 0),
  };
}

function stackSetUp() {
  const [low, high] = isGfx9() ? [102, 103] : [2, 3];
  const setRegister = (id, sdst) => ["s_setreg_b32", { sdst, imm: id | (31 << 11) }];
  return [
    ["s_add_u32", { sdst: low, ssrc0: 2, ssrc1: 4 }],
    ["s_addc_u32", { sdst: high, ssrc0: 3, ssrc1: number(0) }],
    ...(isGfx9() ? [] : [setRegister(20, low), setRegister(21, high)]),
  ];
}

/** A GPU does not interlock, so there each instruction is followed by waits for everything, and by idle cycles. */
function spacing() {
  const { generation } = target;
  const forMemory =
    generation === "gfx12" ? ["s_wait_loadcnt_dscnt", "s_wait_storecnt", "s_wait_kmcnt"] : ["s_waitcnt"];
  const forStores = lookUp(generation, "s_waitcnt_vscnt")
    ? [["s_waitcnt_vscnt", { sdst: off(generation) }]]
    : [];
  const forAlu = ["s_waitcnt_depctr", "s_wait_alu"].filter((name) => lookUp(generation, name));
  return assembleAll(generation, [
    ...[...forMemory, ...forAlu].map((name) => [name]),
    ...forStores,
    ["s_nop", { imm: 7 }],
  ]);
}

/** A kernel that finds the address of its records in s[0:1]. The result takes the records' bytes, and gives them back. */
export function bareKernel(
  code,
  { waveSize = defaultWaveSize(), mode = {}, stackBytes = 0, vectorRegisters = 32 } = {},
) {
  const { runner, generation, operations } = target;
  for (const line of code) if (Array.isArray(line)) operations.add(lookUp(generation, line[0])?.operation);
  const lines = [
    ...(setsUpStack(stackBytes) ? stackSetUp() : []),
    ["s_load_b128", { sdata: 0, sbase: 0 }],
    ...code,
    ["s_endpgm"],
  ];
  const image = codeObject(assembleAll(generation, lines, isOnGpu() ? spacing() : []), {
    processor: runner.processors[generation],
    waveSize,
    ldsBytes: SPARE_BYTES,
    stackBytes,
    ...descriptorWords({ waveSize, mode, stackBytes, vectorRegisters }),
  });
  return (records) => runner.run(image, records);
}

/** `code` is for `assembleAll`. The result runs it on any number of threads. */
export function kernel(code, options) {
  const transfers = (name, field) =>
    [0, 4, 8].map((at) => [name, { [field]: REGISTERS[at], vaddr: 1, saddr: 0, offset: 4 * at }]);
  const run = bareKernel(
    [
      ["v_lshlrev_b32", { vdst: 1, src0: number(Math.log2(RECORD_BYTES)), vsrc1: 0 }],
      ...transfers("global_load_b128", "vdst"),
      ...code,
      ...transfers("global_store_b128", "vdata"),
    ],
    options,
  );

  /** Takes and gives each thread's registers, as objects whose keys are register numbers. */
  return (threads) => {
    const at = (thread, register) => (thread * RECORD_BYTES) / 4 + (register - REGISTERS[0]);
    const before = new Uint32Array((threads.length * RECORD_BYTES) / 4);
    threads.forEach((registers, thread) => {
      for (const register in registers) before[at(thread, Number(register))] = registers[register];
    });
    const after = new Uint32Array(run(new Uint8Array(before.buffer)).buffer);
    return threads.map((_, thread) => {
      const registers = {};
      for (const register of REGISTERS) registers[register] = after[at(thread, register)];
      return registers;
    });
  };
}

/** Runs code on one thread, and gives its registers. */
export const runOne = (code, registers = {}, options = {}) => kernel(code, options)([registers])[0];

/** Copies scalar registers to the vector ones with the same numbers, where a test can see them. */
export const showing = (...registers) =>
  registers.map((register) => ["v_mov_b32", { vdst: register, src0: register }]);

const split = (value = 0n, register) => ({
  [register]: Number(BigInt.asUintN(32, value)),
  [register + 1]: Number(BigInt.asUintN(32, value >> 32n)),
});
const join = (registers, first) => BigInt(registers[first]) | (BigInt(registers[first + 1]) << 32n);
const widthOf = ({ type, dwords }) => (type === "mask" ? 1 : /^(b|f|bf)16$/.test(type) ? 16 : 32 * dwords);

function chunks(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** An instruction's opcode in its longest encoding, with the widths of its sources and results in bits. */
export function describeInstruction(name) {
  const opcode = lookUp(target.generation, name, ["src2"]) ?? lookUp(target.generation, name);
  const [results, sources] = [true, false].map((isResult) =>
    opcode.operands.filter(({ field }) => field.endsWith("dst") === isResult).map(widthOf),
  );
  return { ...opcode, results, sources: opcode.form.accumulates ? [...sources, ...results] : sources };
}

/**
 * Runs a vector instruction once for each list of sources. Gives its result, or its result and carry. `fields`
 * sets modifiers.
 */
export function evaluate(name, cases, { mode, fields } = {}) {
  const { encoding, operands, form, sources, results } = describeInstruction(name);
  const places = { vdst: 12, src0: v(4), src1: v(6), vsrc1: 6, src2: v(8) };
  const registers = Object.fromEntries(
    operands.map(({ field, type }) => [field, type === "mask" ? VCC : places[field]]),
  );
  const packed = encoding.name === "VOP3P" && !form.mixed && { opSelHi: 3, opSelHi2: 1 };
  const run = kernel(
    [
      ["v_cmp_ne_u32", { src0: number(0), vsrc1: 10 }],
      [name, { ...("src2" in encoding.fields && { src2: 0 }), ...registers, ...packed, ...fields }],
      ["v_cndmask_b32", { vdst: 14, src0: number(0), src1: number(1), src2: VCC }],
    ],
    { mode },
  );
  const flagAt = sources.includes(1) ? sources.indexOf(1) : 3;
  const load = (values) => ({
    ...split(values[0], 4),
    ...split(values[1], 6),
    ...split(values[2], form.accumulates ? 12 : 8),
    10: Number(values[flagAt] ?? 0),
  });
  return chunks(cases, MAX_THREADS)
    .flatMap((chunk) => run(chunk.map(load)))
    .map((registers) => {
      const values = results.map((bits) =>
        bits === 1 ? BigInt(registers[14]) : BigInt.asUintN(bits, join(registers, 12)),
      );
      return values.length === 1 ? values[0] : values;
    });
}

/** Runs a scalar instruction for each `{ sources, old, scc, exec }`, a wave to a case. Gives `{ value, scc, exec }`. */
export function evaluateScalar(name, cases, { mode } = {}) {
  const { operands, results } = describeInstruction(name);
  const waveSize = name.includes("exec_b64") ? 64 : defaultWaveSize();
  const places = { ssrc0: 4, src0: 4, ssrc1: 6, sdst: 12, vdst: 12 };
  const moveExec = (sdst, ssrc0) => [`s_mov_b${waveSize}`, { sdst, ssrc0 }];
  const run = kernel(
    [
      ...[4, 5, 6, 7, 8, 9, 10, 12, 13].map((register) => [
        "v_readfirstlane_b32",
        { vdst: register, src0: v(register) },
      ]),
      ["s_cmp_lg_u32", { ssrc0: 10, ssrc1: number(0) }],
      moveExec(EXEC, 8),
      [name, Object.fromEntries(operands.map(({ field }) => [field, places[field]]))],
      ["s_cselect_b32", { sdst: 10, ssrc0: number(1), ssrc1: number(0) }],
      moveExec(8, EXEC),
      moveExec(EXEC, number(1)),
      ...showing(8, 9, 10, 12, 13),
    ],
    { waveSize, mode },
  );
  const wave = ({ sources: [a, b], old, scc = 0n, exec }) => [
    { ...split(a, 4), ...split(b, 6), ...split(exec, 8), 10: Number(scc), ...split(old, 12) },
    ...Array(waveSize - 1).fill({}),
  ];
  return chunks(cases, MAX_THREADS / waveSize)
    .flatMap((chunk) => run(chunk.flatMap(wave)).filter((_, thread) => thread % waveSize === 0))
    .map((registers) => ({
      value: BigInt.asUintN(Math.max(results[0] ?? 0, 32), join(registers, 12)),
      scc: BigInt(registers[10]),
      exec: BigInt.asUintN(waveSize, join(registers, 8)),
    }));
}
