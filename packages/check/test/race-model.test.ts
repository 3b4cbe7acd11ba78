/** Random accesses to global memory give a finding exactly when a comparison of every pair of bytes finds a race. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { EXEC, LITERAL, number, v } from "../../emulator/test/instructions/assembler.ts";
import { DATA, inBlock, inWave, run, set } from "../../emulator/test/kernels.ts";
import { onCheckedMachine } from "./run.ts";

const [BLOCKS, WAVES, LANES] = [2, 3, 32];
const PAGE = 4096;
const NAMES = {
  1: ["u8", "b8"],
  2: ["u16", "b16"],
  4: ["b32", "b32"],
  8: ["b64", "b64"],
  12: ["b96", "b96"],
  16: ["b128", "b128"],
};

const access = fc.record({
  block: fc.nat(BLOCKS - 1),
  wave: fc.nat(WAVES - 1),
  phase: fc.nat(2),
  writes: fc.constantFrom(false, false, true),
  bytes: fc.constantFrom(1, 2, 4, 4, 8, 12, 16),
  /** In elements. Aligned runs get the large cells, which the other accesses then split. */
  first: fc.constantFrom(0, 0, 1, 7, 32, 64),
  /** In bytes. It takes elements out of alignment. */
  skew: fc.constantFrom(0, 0, 0, 1, 4),
  stride: fc.constantFrom(0, 1, 1, 1, 3),
  exec: fc.constantFrom(-1, -1, 0xffff, 0xff00, 1 << 20, 0x5555_5555),
});

function instructionsFor({ block, wave, writes, bytes, first, skew, stride, exec }) {
  const [load, store] = NAMES[bytes];
  const where = { vaddr: 2, saddr: DATA, offset: first * bytes + skew };
  // No two waves store the same byte, since that would be no race.
  const data = [4, 5, 6, 7].map((register) => set(register, 0x0101_0101 * (1 + WAVES * block + wave)));
  const body = [
    ["v_and_b32", { vdst: 2, src0: number(LANES - 1), vsrc1: 0 }],
    ["v_mul_u32_u24", { vdst: 2, src0: number(stride * bytes), src1: v(2) }],
    ...data,
    ["s_mov_b32", { sdst: EXEC, ssrc0: LITERAL, trailer: exec }],
    writes
      ? [`global_store_${store}`, { ...where, vdata: 4 }]
      : [`global_load_${load}`, { ...where, vdst: 4 }],
    ["s_mov_b32", { sdst: EXEC, ssrc0: number(-1) }],
  ];
  return inBlock(block, inWave(wave, body));
}

function touches({ bytes, first, skew, stride, exec }, lane, offset) {
  const start = (first + stride * lane) * bytes + skew;
  return ((exec >>> lane) & 1) === 1 && offset >= start && offset < start + bytes;
}

function bytesOf({ bytes, first, skew, stride, exec }) {
  const lanes = Array.from({ length: LANES }, (_, lane) => lane).filter((lane) => (exec >>> lane) & 1);
  return lanes.flatMap((lane) =>
    Array.from({ length: bytes }, (_, at) => (first + stride * lane) * bytes + skew + at),
  );
}

function race(a, b) {
  const isOrdered = a.block === b.block && (a.wave === b.wave || a.phase !== b.phase);
  const other = new Set(bytesOf(b));
  return !isOrdered && (a.writes || b.writes) && bytesOf(a).some((offset) => other.has(offset));
}

/** Points the kernel at memory whose first page ends soon, so that accesses run on into the next. */
function runAcrossPages(machine, code) {
  const base = machine.memory.allocate(2 * PAGE, PAGE) + BigInt(PAGE - 256);
  const point = [0, 1].map((dword) => [
    "s_mov_b32",
    { sdst: DATA + dword, ssrc0: LITERAL, trailer: Number(BigInt.asUintN(32, base >> BigInt(32 * dword))) },
  ]);
  return { ...run(machine, [...point, ...code], { blocks: BLOCKS, threads: WAVES * LANES }), base };
}

test("a race is found whatever the sizes, the strides, the alignment and the schedule, with the lanes that took part", async () => {
  const verdicts = new Set();
  const seeds = fc.option(fc.nat(), { nil: undefined });
  const property = fc.asyncProperty(
    fc.array(access, { minLength: 2, maxLength: 6 }),
    seeds,
    async (accesses, seed) => {
      const inPhase = (phase) => accesses.filter((each) => each.phase === phase).flatMap(instructionsFor);
      const code = [0, 1, 2].flatMap((phase) => [...inPhase(phase), ["s_barrier"]]);
      const { findings, base, status } = await onCheckedMachine((machine) => runAcrossPages(machine, code), {
        check: "races",
        seed,
      });
      const isRacy = accesses.some((a) => accesses.some((b) => race(a, b)));
      expect([status, findings.length > 0]).toEqual(["finished", isRacy]);
      verdicts.add(isRacy);

      for (const { address, sites } of findings) {
        const offset = Number(address - base);
        for (const { block, thread } of sites.map(({ location }) => location)) {
          const own = accesses.filter((each) => each.block === block[0] && each.wave === thread[0] >> 5);
          expect(own.some((each) => touches(each, thread[0] % LANES, offset))).toBe(true);
        }
      }
    },
  );
  await fc.assert(property, { numRuns: 250 });
  expect(verdicts.size).toBe(2);
});
