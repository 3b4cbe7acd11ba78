/** Runs a few instructions on the emulator, as machine code, with chosen values in their registers. */

import { Machine } from "../../src/index.ts";
import { Packet } from "../../src/load/packet.ts";
import { assemble, EXEC, LITERAL, lookUp, number, VCC, v } from "./assembler.ts";

export const PROCESSORS = {
  "gfx10.3": "gfx1030",
  gfx11: "gfx1151",
  gfx12: "gfx1201",
  gfx942: "gfx942",
  gfx90a: "gfx90a",
};

const ROUNDINGS = ["nearest", "up", "down", "zero"];
const MAX_THREADS = 1024;
/** Each thread's v4 to v15 are loaded before the code runs, and stored after it. */
const [FIRST, REGISTERS, RECORD_BYTES] = [4, 12, 64];
const [WANTS_ARGUMENTS, WAVE32] = [1 << 3, 1 << 10];
/** One block holds the packet, then the kernel descriptor with its fields, then the code. */
const Area = { descriptor: 64, entryOffset: 80, resources: 112, properties: 120, code: 256, bytes: 1024 };

const machine = new Machine({ workers: 1 });
const records = machine.memory.allocate(MAX_THREADS * RECORD_BYTES);

/** The code may use this much LDS, and as much global memory, whose address is in s[2:3]. */
const SPARE_BYTES = 4096;
const spare = machine.memory.allocate(SPARE_BYTES);

function modeBits({
  rounding = "nearest",
  flush = false,
  ieee = true,
  dx10Clamp = true,
  saturateHalves = false,
}) {
  const floats = ROUNDINGS.indexOf(rounding) * 0b0101 + (flush ? 0 : 0xf0);
  return (floats << 12) | (dx10Clamp << 21) | (ieee << 23) | (saturateHalves << 26);
}

/** `code` lists instructions as `[name, fields]` or as dwords. The result runs them on any number of threads. */
export function kernel(
  code,
  { generation = "gfx10.3", waveSize = generation.startsWith("gfx9") ? 64 : 32, mode = {} } = {},
) {
  const transfers = (name, field) =>
    [0, 4, 8].map((at) => [name, { [field]: FIRST + at, vaddr: 1, saddr: 0, offset: 4 * at }]);
  const words = [
    ["v_lshlrev_b32", { vdst: 1, src0: number(Math.log2(RECORD_BYTES)), vsrc1: 0 }],
    ...[0, 1].map((half) => [
      "s_mov_b32",
      { sdst: 2 + half, ssrc0: LITERAL, trailer: Number((spare >> BigInt(32 * half)) & 0xffffffffn) },
    ]),
    ...transfers("global_load_b128", "vdst"),
    ...code,
    ...transfers("global_store_b128", "vdata"),
    ["s_endpgm"],
  ].flatMap((line) => (typeof line === "number" ? line : assemble(generation, ...line)));

  const area = machine.memory.allocate(Area.bytes, 256);
  const bytes = machine.memory.view(area, Area.bytes).fill(0);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  bytes.set(new Uint8Array(Uint32Array.from(words).buffer), Area.code);
  view.setBigUint64(Area.entryOffset, BigInt(Area.code - Area.descriptor), true);
  view.setUint32(Area.resources, modeBits(mode), true);
  view.setUint16(Area.properties, WANTS_ARGUMENTS | (waveSize === 32 ? WAVE32 : 0), true);
  view.setUint32(Packet.groupSegmentSize, SPARE_BYTES, true);
  view.setBigUint64(Packet.kernelObject, area + BigInt(Area.descriptor), true);
  view.setBigUint64(Packet.kernargAddress, records, true);

  /** Takes and gives each thread's registers, as objects whose keys are register numbers. */
  return (threads) => {
    const stored = machine.memory.view(records, threads.length * RECORD_BYTES).fill(0);
    const dwords = new Uint32Array(stored.buffer, stored.byteOffset, stored.length / 4);
    const at = (thread, register) => (thread * RECORD_BYTES) / 4 + (register - FIRST);
    threads.forEach((registers, thread) => {
      for (const register in registers) dwords[at(thread, Number(register))] = registers[register];
    });
    [threads.length, 1, 1].forEach((count, axis) => {
      view.setUint16(Packet.workgroupSize + 2 * axis, count, true);
      view.setUint32(Packet.gridSize + 4 * axis, count, true);
    });
    const dispatch = machine.dispatch({ processor: PROCESSORS[generation], packet: area });
    let status = dispatch.step();
    while (status === "running") status = dispatch.step();
    if (status !== "finished") throw new Error(status.message);
    const all = Array.from({ length: REGISTERS }, (_, index) => FIRST + index);
    return threads.map((_, thread) =>
      Object.fromEntries(all.map((register) => [register, dwords[at(thread, register)]])),
    );
  };
}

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

/** The first generation that has an instruction, and the widths of its operands in bits. */
export function describeInstruction(name) {
  const fields = name.startsWith("v_") ? ["src2"] : [];
  const generation = Object.keys(PROCESSORS).find((each) => lookUp(each, name, fields));
  if (!generation) throw new Error(`no generation has ${name}`);
  const { slots, encoding } = lookUp(generation, name, fields);
  const [results, sources] = [true, false].map((isResult) =>
    slots.filter(({ field }) => field.endsWith("dst") === isResult),
  );
  return { generation, encoding, slots, sources: sources.map(widthOf), results: results.map(widthOf) };
}

/**
 * Runs a vector instruction once for each list of sources. Gives its result, or its result and carry. `fields`
 * sets modifiers.
 */
export function evaluate(name, cases, { mode, fields } = {}) {
  const { generation, encoding, slots, sources, results } = describeInstruction(name);
  const places = { vdst: 12, src0: v(4), src1: v(6), src2: v(8) };
  const operands = Object.fromEntries(
    slots.map(({ field, type }) => [field, type === "mask" ? VCC : places[field]]),
  );
  const packed = encoding.name === "VOP3P" && !name.includes("mix") && { opSelHi: 3, opSelHi2: 1 };
  const run = kernel(
    [
      ["v_cmp_ne_u32", { src0: number(0), vsrc1: 10 }],
      [name, { src2: 0, ...operands, ...packed, ...fields }],
      ["v_cndmask_b32", { vdst: 14, src0: number(0), src1: number(1), src2: VCC }],
    ],
    { generation, mode },
  );
  const flagAt = sources.includes(1) ? sources.indexOf(1) : 3;
  const load = (values) => ({
    ...split(values[0], 4),
    ...split(values[1], 6),
    ...split(values[2], 8),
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
  const { generation, slots, results } = describeInstruction(name);
  const waveSize = generation.startsWith("gfx9") || name.includes("exec_b64") ? 64 : 32;
  const places = { ssrc0: 4, ssrc1: 6, sdst: 12 };
  const moveExec = (sdst, ssrc0) => [`s_mov_b${waveSize}`, { sdst, ssrc0 }];
  const run = kernel(
    [
      ...[4, 5, 6, 7, 8, 9, 10, 12, 13].map((register) => [
        "v_readfirstlane_b32",
        { vdst: register, src0: v(register) },
      ]),
      ["s_cmp_lg_u32", { ssrc0: 10, ssrc1: number(0) }],
      moveExec(EXEC, 8),
      [name, Object.fromEntries(slots.map(({ field }) => [field, places[field]]))],
      ["s_cselect_b32", { sdst: 10, ssrc0: number(1), ssrc1: number(0) }],
      moveExec(8, EXEC),
      moveExec(EXEC, number(1)),
      ...[8, 9, 10, 12, 13].map((register) => ["v_mov_b32", { vdst: register, src0: register }]),
    ],
    { generation, waveSize, mode },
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
