/** Runs one of Tensile's kernels as rocBLAS would, and compares its D = alpha A B + beta C with a plain loop's. */

import type { AmdgpuKernel } from "@gpu/codeobject";
import type { Kernel, Machine } from "@gpu/emulator";
import { decode, ELEMENTS, type Element, encode } from "./elements.ts";

/** What a kernel's name says about it. */
export interface Gemm {
  readonly transposesA: boolean;
  readonly transposesB: boolean;
  readonly input: Element;
  readonly output: Element;
  readonly scale: Element;
  readonly tile: readonly [rows: number, columns: number, depth: number];
  /** What the sum's length must be a multiple of. */
  readonly depthMultiple: number;
  readonly threads: number;
  /** How many columns of blocks are scheduled together. */
  readonly mapping: number;
}

const NAME =
  /^Cijk_A(ilk|lik)_B(ljk|jlk)_([DSHB])(?:([SHB])(S)_BH|B)_MT(\d+)x(\d+)x(\d+)_.*_ASLT_.*_ASEM(\d+)_.*_GSU1_.*_KLA_.*_WG(\d+)_(\d+)_(\d+)_WGM(\d+)$/;

/**
 * Only kernels in assembly that do a whole product of real numbers are understood. Others take lists of pointers, share
 * a sum with other launches, or suit only some sizes.
 */
export function gemmOf(name: string): Gemm | undefined {
  const [, a, b, input = "", output = input, scale = input, ...texts] = NAME.exec(name) ?? [];
  const [rows = 0, columns = 0, depth = 0, depthMultiple = 1, x = 1, y = 1, z = 1, mapping = 1] =
    texts.map(Number);
  if (!input) return undefined;
  return {
    transposesA: a === "lik",
    transposesB: b === "jlk",
    input: ELEMENTS[input] as Element,
    output: ELEMENTS[output] as Element,
    scale: ELEMENTS[scale] as Element,
    tile: [rows, columns, depth],
    depthMultiple,
    threads: x * y * z,
    mapping,
  };
}

const [ALPHA, BETA] = [2, -1];
/** Sizes go this far past whole tiles, so that the code for edges and for the end of the sum runs too. */
const EDGE = 8;
/** RDNA 3 rounds inside a matrix instruction, so even its sums of small integers are slightly off. */
const TOLERANCE = 2 ** -10;

const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);
const wide = (value: number | bigint) => new Uint8Array(BigUint64Array.of(BigInt(value)).buffer);
const randomMatrix = (length: number) => Array.from({ length }, () => Math.floor(3 * Math.random()) - 1);

function upload(machine: Machine, bytes: Uint8Array): bigint {
  const address = machine.memory.allocate(bytes.length);
  if (address === undefined) throw new Error("a matrix does not fit in the emulator's memory");
  machine.memory.view(address, bytes.length).set(bytes);
  return address;
}

function pack({ arguments: args }: AmdgpuKernel, values: Record<string, Uint8Array>): Uint8Array {
  const bytes = new Uint8Array(Math.max(...args.map(({ offset, size }) => offset + size)));
  for (const { name = "", offset } of args) {
    const value = values[name];
    if (!value) throw new Error(`there is no value for the argument ${name}`);
    bytes.set(value, offset);
  }
  return bytes;
}

/** Says what went wrong, if anything did. */
export function checkProduct(
  machine: Machine,
  kernel: Kernel,
  metadata: AmdgpuKernel,
  gemm: Gemm,
): string | undefined {
  const [rows, columns, depth] = gemm.tile;
  const [m, n] = [rows + EDGE, columns + EDGE];
  const k = Math.ceil((4 * depth + EDGE / 2) / gemm.depthMultiple) * gemm.depthMultiple;
  const [a, b, c] = [randomMatrix(m * k), randomMatrix(k * n), randomMatrix(m * n)];
  const expected = c.map((addend, index) => {
    const [i, j] = [index % m, Math.floor(index / m)];
    let sum = 0;
    for (let l = 0; l < k; l++)
      sum +=
        (a[gemm.transposesA ? l + i * k : i + l * m] ?? 0) *
        (b[gemm.transposesB ? j + l * n : l + j * k] ?? 0);
    return ALPHA * sum + BETA * addend;
  });

  const size = m * n * gemm.output.bytes;
  const d = upload(machine, new Uint8Array(size).fill(0xff));
  const blocks = [Math.ceil(m / rows), Math.ceil(n / columns), 1] as const;
  const remainder = blocks[1] % gemm.mapping || gemm.mapping;
  // A half is passed twice, for packed arithmetic.
  const scalar = (value: number) => encode(gemm.scale, gemm.scale.bytes === 2 ? [value, value] : [value]);
  const args = pack(metadata, {
    Tensor2dSizeA: wide(a.length),
    Tensor2dSizeB: wide(b.length),
    AddressD: wide(d),
    AddressC: wide(upload(machine, encode(gemm.output, c))),
    AddressA: wide(upload(machine, encode(gemm.input, a))),
    AddressB: wide(upload(machine, encode(gemm.input, b))),
    Alpha: scalar(ALPHA),
    Beta: scalar(BETA),
    StridesD: words(m, m * n),
    StridesC: words(m, m * n),
    StridesA: words(gemm.transposesA ? k : m, m * k),
    StridesB: words(gemm.transposesB ? n : k, k * n),
    SizesFree: words(m, n, 1),
    SizesSum: words(k),
    OrigStaggerUIter: words(0),
    NumWorkGroups0: words(blocks[0]),
    NumWorkGroups1: words(blocks[1]),
    NumFullBlocks: words(Math.floor(blocks[1] / gemm.mapping)),
    WgmRemainder1: words(remainder),
    MagicNumberWgmRemainder1: words(Math.floor(2 ** 31 / remainder) + 1),
  });

  const dispatch = kernel.launch({ blocks, threads: [gemm.threads, 1, 1], args });
  for (let status = dispatch.step(); status !== "finished"; status = dispatch.step())
    if (typeof status === "object") return status.message;
  const actual = decode(gemm.output, machine.memory.view(d, size));
  const at = expected.findIndex((value, index) => !(Math.abs((actual[index] ?? 0) - value) < TOLERANCE));
  return at < 0
    ? undefined
    : `row ${at % m}, column ${Math.floor(at / m)} is ${actual[at]}, not ${expected[at]}`;
}
