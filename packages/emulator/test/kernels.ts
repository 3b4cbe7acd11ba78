/** Kernels of a few instructions, put in memory as a runtime would. */
import { Packet } from "../src/load/packet.ts";
import { assemble, LITERAL, number, v } from "./instructions/assembler.ts";

/** The packet comes first, then the descriptor with its fields, then the kernel's data and its code. */
export const Area = {
  descriptor: 64,
  entry: 80,
  rsrc1: 112,
  rsrc2: 116,
  properties: 120,
  data: 256,
  code: 4096,
  bytes: 8192,
};
const Wants = { scratchDescriptor: 1, arguments: 1 << 3, wave32: 1 << 10, scratchOffset: 1, blockX: 1 << 7 };
const KEEP_DENORMALS = 0xf0 << 12;

/** On entry s[0:3] describes scratch, s[4:5] points at the data, s6 is the block and v0 the thread. */
export const [DATA, BLOCK] = [4, 6];
export const NULL = 125;

const literal = (value) => ({ src0: LITERAL, trailer: value });
export const loadData = (vdst, offset) => [
  "global_load_b32",
  { vdst, vaddr: 9, saddr: DATA, offset, returns: 1 },
];
export const storeData = (vdata, offset) => ["global_store_b32", { vdata, vaddr: 9, saddr: DATA, offset }];
export const addToData = (vdata, offset) => [
  "global_atomic_add_u32",
  { vdata, vaddr: 9, saddr: DATA, offset },
];
export const set = (vdst, value) => ["v_mov_b32", { vdst, ...literal(value) }];

/** Repeats `body` for as long as the branch is taken. */
export function repeat(body, branch) {
  const dwords = encode(body).length;
  return [...body, [branch, { imm: -dwords - 1 }]];
}

export const times = (count, body) => [
  ["s_mov_b32", { sdst: 20, ssrc0: LITERAL, trailer: count }],
  ...repeat(
    [
      ...body,
      ["s_sub_u32", { sdst: 20, ssrc0: 20, ssrc1: number(1) }],
      ["s_cmp_lg_u32", { ssrc0: 20, ssrc1: number(0) }],
    ],
    "s_cbranch_scc1",
  ),
];

/** Spins until the dword at `offset` of the data is `value`. */
export const waitFor = (offset, value, pause = []) =>
  repeat(
    [...pause, loadData(8, offset), ["v_cmp_ne_u32", { ...literal(value), vsrc1: 8 }]],
    "s_cbranch_vccnz",
  );

/** Runs `body` only if the scalar register holds `value`. */
const ifEqual = (register, value, body) => [
  ["s_cmp_lg_u32", { ssrc0: register, ssrc1: LITERAL, trailer: value }],
  ["s_cbranch_scc1", { imm: encode(body).length }],
  ...body,
];

export const inBlock = (block, body) => ifEqual(BLOCK, block, body);

/** It counts waves of 32 lanes. */
export const inWave = (wave, body) => [
  ["v_readfirstlane_b32", { vdst: 10, src0: v(0) }],
  ...ifEqual(10, 32 * wave, body),
];

export const addOne = (register) => ["v_add_nc_u32", { vdst: register, src0: number(1), src1: v(register) }];

function encode(code) {
  return code.flatMap((line) => (typeof line === "number" ? line : assemble("gfx10.3", ...line)));
}

/** Fills `bytes`, which the device sees at `address`. `code` lists `[name, fields]` or dwords; v9 starts as zero. */
export function writeKernel(
  bytes,
  address,
  code,
  { blocks = 1, threads = 1, lds = 0, stack = 0, waveSize = 32 } = {},
) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, Area.bytes);
  bytes.fill(0);
  bytes.set(new Uint8Array(Uint32Array.from(encode([set(9, 0), ...code, ["s_endpgm"]])).buffer), Area.code);
  view.setBigUint64(Area.entry, BigInt(Area.code - Area.descriptor), true);
  view.setUint32(Area.rsrc1, KEEP_DENORMALS, true);
  view.setUint32(Area.rsrc2, Wants.blockX | Wants.scratchOffset, true);
  view.setUint16(
    Area.properties,
    Wants.scratchDescriptor | Wants.arguments | (waveSize === 32 ? Wants.wave32 : 0),
    true,
  );
  [threads, 1, 1].forEach((count, axis) => {
    view.setUint16(Packet.workgroupSize + 2 * axis, count, true);
    view.setUint32(Packet.gridSize + 4 * axis, axis === 0 ? count * blocks : 1, true);
  });
  view.setUint32(Packet.groupSegmentSize, lds, true);
  view.setUint32(Packet.privateSegmentSize, stack, true);
  view.setBigUint64(Packet.kernelObject, address + BigInt(Area.descriptor), true);
  view.setBigUint64(Packet.kernargAddress, address + BigInt(Area.data), true);
  return new Uint32Array(bytes.buffer, bytes.byteOffset + Area.data, (Area.code - Area.data) / 4);
}

/** Starts a kernel in the machine's own memory. */
export function start(machine, code, shape = {}) {
  const packet = machine.memory.allocate(Area.bytes, 256);
  const data = writeKernel(machine.memory.view(packet, Area.bytes), packet, code, shape);
  return { data, packet, dispatch: machine.dispatch({ processor: shape.processor ?? "gfx1030", packet }) };
}

export function finish(dispatch) {
  for (;;) {
    const status = dispatch.step();
    if (status !== "running" && status !== "waiting") return status;
  }
}

export function run(machine, code, shape = {}) {
  const { data, packet, dispatch } = start(machine, code, shape);
  return { status: finish(dispatch), data, packet };
}
