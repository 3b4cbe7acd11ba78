// What only compiled kernels show: register set-up, implicit arguments and each generation's way with stacks.

import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readImage } from "@gpu/codeobject";
import { compile, findClang } from "@gpu/toolchain";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Machine } from "../src/index.ts";
import { finish } from "./kernels.ts";

const folder = mkdtempSync(join(tmpdir(), "gpu-machine-"));
afterAll(() => rmSync(folder, { recursive: true }));
const machine = new Machine({ workers: 1 });
const range = (length, each) => Array.from({ length }, (_, index) => each(index));

describe.for([
  { arch: "gfx1030", codeObjectVersion: 4 },
  { arch: "gfx1030", waveSize: 64, flags: ["-O0"] },
  { arch: "gfx10-3-generic", codeObjectVersion: 6 },
  { arch: "gfx9-generic", codeObjectVersion: 6, flags: ["-O0"] },
  { arch: "gfx906" },
  { arch: "gfx90a" },
  { arch: "gfx942", flags: ["-mllvm", "-amdgpu-kernarg-preload-count=4"] },
  { arch: "gfx1100", waveSize: 64 },
  { arch: "gfx11-generic", codeObjectVersion: 6, flags: ["-O0"] },
  { arch: "gfx1201" },
  { arch: "gfx12-generic", codeObjectVersion: 6, waveSize: 64 },
])("%j", ({ flags = [], ...target }) => {
  let program;
  beforeAll(async () => {
    const path = join(folder, "image");
    const source = join(import.meta.dirname, "machine.c");
    await compile([source, "-fno-lto", ...flags, "-o", path], {
      ...target,
      clang: findClang(19),
      libc: false,
    });
    program = machine.load(readImage(readFileSync(path)));
  });

  /** Every kernel takes a pointer to its results, and a number. */
  function results(name, length, { blocks = [1, 1, 1], threads = [70, 1, 1], number = 0 } = {}) {
    const address = machine.memory.allocate(4 * length);
    const bytes = machine.memory.view(address, 4 * length).fill(0);
    const args = new Uint8Array(BigUint64Array.of(address, BigInt(number)).buffer, 0, 12);
    expect(finish(program.kernel(name).launch({ blocks, threads, args }))).toBe("finished");
    return [...new Uint32Array(bytes.buffer, bytes.byteOffset, length)];
  }

  test("each thread of a 3D grid with partial waves knows its place", () => {
    const [blocks, threads] = [
      [2, 3, 2],
      [5, 3, 7],
    ];
    const place = (index) =>
      (index % 10) + 100 * (Math.floor(index / 10) % 9) + 10_000 * Math.floor(index / 90);
    expect(results("places", 1260, { blocks, threads })).toEqual(range(1260, place));
  });

  test("recursion through a table of functions, which relocations fill", () => {
    const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));
    const fibonacci = (n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));
    expect(results("calls", 70)).toEqual(range(70, (id) => (id % 2 ? fibonacci : factorial)(id % 11)));
  });

  test("one flat pointer reaches the stack, LDS or global memory, at any alignment", () => {
    expect(results("flat", 70, { number: 0x11223344 })).toEqual(range(70, (id) => 0x11223344 + id));
  });

  test("the stack can be read and written across dwords", () => {
    for (const number of [0, 1, 2, 3, 4]) {
      expect(results("unaligned_stack", 70, { number })).toEqual(range(70, (id) => id * 0x01010101));
    }
  });

  test("an array in registers is indexed at run time", () => {
    expect(results("registers", 70, { number: 13 })).toEqual(range(70, (id) => 14 * id + 1000));
  });

  test("a buffer reads zero and drops writes beyond its size", () => {
    expect(results("buffer", 70, { number: 4 * 50 })).toEqual(range(70, (id) => (id < 50 ? id + 1 : 0)));
  });

  if (target.arch.startsWith("gfx12")) {
    test("a split barrier has one first arrival in each round", () => {
      expect(results("split_barrier", 1, { blocks: [3, 1, 1], threads: [200, 1, 1], number: 5 })).toEqual([
        15,
      ]);
    });
  }

  test("waves share LDS across a barrier, and its counters", () => {
    const reversed = range(200, (id) => 199 - id);
    expect(results("shared", 201, { threads: [200, 1, 1] })).toEqual([...reversed, 200]);
  });
});
