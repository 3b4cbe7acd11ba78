/** Runs one matrix instruction on one wave, on registers or on whole matrices. */
import { dwordsOf, ELEMENT_BITS, layoutsOf } from "../../src/isa/matrix-layouts.ts";
import { LITERAL, lookUp, number, v } from "./assembler.ts";
import { bareKernel, currentGeneration, defaultWaveSize } from "./rig.ts";
import { MAX_THREADS, RECORD_BYTES } from "./runner.ts";

/** Where the operands go. C and D take up to 32 registers each. */
export const At = { a: 0, b: 8, c: 16, d: 48, end: 80 };
const [LANE, ADDRESS] = [At.end, At.end + 1];

export const range = (length) => Array.from({ length }, (_, index) => index);

/** `registers` has a row of dwords for each of the first registers. So does the result. */
export function runOnRegisters(code, registers, { waveSize = defaultWaveSize(), mode } = {}) {
  const transfer = (name, field) =>
    range(At.end / 4).flatMap((group) => [
      ["v_add_nc_u32", { vdst: ADDRESS, src0: LITERAL, trailer: 16 * waveSize * group, vsrc1: LANE }],
      [name, { [field]: 4 * group, vaddr: ADDRESS, saddr: 0 }],
    ]);
  // The records of a full block have room for all the registers, but only its first wave has work to do.
  const run = bareKernel(
    [
      ["v_readfirstlane_b32", { vdst: 8, src0: v(0) }],
      ["s_cmp_lg_u32", { ssrc0: 8, ssrc1: number(0) }],
      ["s_cbranch_scc1", { imm: "end" }],
      ["v_lshlrev_b32", { vdst: LANE, src0: number(4), vsrc1: 0 }],
      ...transfer("global_load_b128", "vdst"),
      ...code,
      ...transfer("global_store_b128", "vdata"),
      "end",
    ],
    { waveSize, mode, vectorRegisters: 96 },
  );
  const place = (register, lane) => 4 * (waveSize * (register >> 2) + lane) + (register & 3);
  const before = new Uint32Array((MAX_THREADS * RECORD_BYTES) / 4);
  registers.forEach((row, register) => {
    for (const lane of range(waveSize)) before[place(register, lane)] = row[lane];
  });
  const after = new Uint32Array(run(new Uint8Array(before.buffer)).buffer);
  return range(At.end).map((register) => range(waveSize).map((lane) => after[place(register, lane)]));
}

/** Calls `visit` with the coordinates of each element of an operand, and with where its bits are. */
function eachElement({ lane, element, stride }, visit) {
  for (const laneNumber of range(2 ** lane.length)) {
    for (const slot of range(2 ** element.length)) {
      const at = { i: 0, j: 0, k: 0, b: 0 };
      const position = laneNumber + (slot << lane.length);
      // gfx11 has copies of A and B, which a layout tells apart by naming a bit twice. The first naming counts.
      for (const [place, name] of [...lane, ...element].entries())
        if (lane.indexOf(name) < 0 || lane.indexOf(name) === place)
          at[name[0]] |= ((position >> place) & 1) << name[1];
      visit(at, laneNumber, slot * stride);
    }
  }
}

const toAgprs = (first, count) =>
  range(count).map((at) => ["v_accvgpr_write_b32", { vdst: first + at, src0: v(first + at) }]);
const fromAgprs = (first, count) =>
  range(count).map((at) => ["v_accvgpr_read_b32", { vdst: first + at, src0: v(first + at) }]);
const clear = (first, count) =>
  range(count).map((at) => ["v_mov_b32", { vdst: first + at, src0: number(0) }]);

export const shapeOf = (name) => lookUp(currentGeneration(), name).operation.matrix;

/**
 * `a`, `b` and `c` give the bits of the element at `{ i, j, k, b }`. The result lists D's elements with their coordinates.
 * `fields` sets modifiers, and `inAgprs` puts every operand in AGPRs.
 */
export function multiply(
  name,
  matrices,
  { waveSize = defaultWaveSize(), fields = {}, mode, inAgprs = false } = {},
) {
  const generation = currentGeneration();
  const shape = shapeOf(name);
  const { a, b, sums } = layoutsOf(shape, { generation, waveSize });
  const highHalf = generation === "gfx11" && fields.opSel ? 16 : 0;
  const registers = range(At.end).map(() => Array(waveSize).fill(0));
  for (const [operand, layout] of Object.entries({ a, b, c: sums })) {
    eachElement(layout, (at, lane, bit) => {
      const bits = matrices[operand](at) << BigInt((bit % 32) + (operand === "c" ? highHalf : 0));
      for (const dword of range(Math.ceil(layout.stride / 32)))
        registers[At[operand] + (bit >> 5) + dword][lane] |= Number(
          BigInt.asUintN(32, bits >> BigInt(32 * dword)),
        );
    });
  }

  const count = dwordsOf(sums);
  const hasAgprSums = inAgprs || generation === "gfx908";
  const files = generation.startsWith("gfx9")
    ? { opSelHi: inAgprs ? 3 : 0, clamp: Number(inAgprs) }
    : { opSelHi: 3, opSelHi2: 1 };
  const code = [
    ...(hasAgprSums ? toAgprs(At.c, count) : []),
    ...(inAgprs ? [...toAgprs(0, At.c), ...clear(0, At.c + count)] : []),
    [name, { vdst: At.d, src0: v(At.a), src1: v(At.b), src2: v(At.c), ...files, ...fields }],
    // A GPU does not wait for the result by itself.
    ...range(3).map(() => ["s_nop", { imm: 7 }]),
    ...(hasAgprSums ? fromAgprs(At.d, count) : []),
  ];
  const after = runOnRegisters(code, registers, { waveSize, mode });

  const elements = [];
  eachElement(sums, (at, lane, bit) => {
    const dword = (index) => BigInt(after[At.d + (bit >> 5) + index]?.[lane] ?? 0);
    const bits = (dword(0) | (dword(1) << 32n)) >> BigInt((bit % 32) + highHalf);
    elements.push({ ...at, bits: BigInt.asUintN(ELEMENT_BITS[shape.result], bits) });
  });
  return elements;
}
