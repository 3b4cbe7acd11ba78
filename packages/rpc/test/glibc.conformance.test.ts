import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import koffi from "koffi";
import { expect, onTestFinished, test } from "vitest";
import { diskFileSystem } from "../src/node/index.ts";
import { bytes, Program, text } from "./program.ts";

const glibc = koffi.load("libc.so.6");
const c = Object.fromEntries(
  [
    "int snprintf(void *, size_t, const char *, ...)",
    "void *fopen(const char *, const char *)",
    "size_t fread(void *, size_t, size_t, void *)",
    "size_t fwrite(void *, size_t, size_t, void *)",
    "void *fgets(void *, int, void *)",
    "int fseek(void *, long, int)",
    "long ftell(void *)",
    "int feof(void *)",
    "int ferror(void *)",
    "int fflush(void *)",
    "int fclose(void *)",
  ].map((prototype) => [/(\w+)\(/.exec(prototype)[1], glibc.func(prototype)]),
);

const doubleOfBits = (bits) => new Float64Array(BigUint64Array.of(bits).buffer)[0];
const doubles = fc.oneof(
  fc.double(),
  fc.bigInt(0n, 2n ** 64n - 1n).map(doubleOfBits),
  // Exact ties, short decimals, and the neighbours of powers of ten.
  fc.tuple(fc.integer(), fc.nat(24)).map(([n, shift]) => n / 2 ** shift),
  fc.tuple(fc.integer(), fc.nat(12)).map(([n, power]) => n / 10 ** power),
  fc
    .tuple(fc.integer({ min: -20, max: 23 }), fc.integer({ min: -2, max: 2 }))
    .map(([power, ulps]) => Number(`1e${power}`) * (1 + ulps * 2 ** -53)),
);
const ints = fc.oneof(fc.integer(), fc.integer({ min: -2, max: 300 }));
const longs = fc.oneof(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), ints.map(BigInt));
const strings = fc.option(
  fc.array(fc.integer({ min: 1, max: 255 }), { maxLength: 90 }).map((codes) => Uint8Array.from(codes)),
);

const conversion = (modifiers, letters, value) =>
  fc.tuple(fc.constantFrom(...modifiers), fc.constantFrom(...letters), value);
const field = (most) =>
  fc.oneof(
    fc.constant(["", []]),
    fc.integer({ min: 1, max: most }).map((n) => [`${n}`, []]),
    fc.integer({ min: -9, max: 20 }).map((int) => ["*", [{ int }]]),
  );
const directive = fc
  .tuple(
    fc.subarray([..."-+ #0"]),
    field(30),
    fc.option(fc.oneof(field(9), field(70), field(1200)), { freq: 2 }),
    fc.oneof(
      conversion(["", "h", "hh"], "diouxXbB", fc.record({ int: ints })),
      conversion(["l", "ll", "j", "z", "t"], "diouxXbB", fc.record({ long: longs })),
      { weight: 4, arbitrary: conversion(["", "l"], "ffFeEgGaA", fc.record({ double: doubles })) },
      conversion([""], "c", fc.record({ int: ints })),
      conversion([""], "s", fc.record({ string: strings })),
      conversion([""], "p", fc.record({ long: longs })),
    ),
  )
  .map(([flags, width, precision, [modifier, letter, value]]) => ({
    format: `%${flags.join("")}${width[0]}${precision ? `.${precision[0]}` : ""}${modifier}${letter}`,
    args: [...width[1], ...(precision?.[1] ?? []), value],
  }));
const call = fc.array(directive, { minLength: 1, maxLength: 4 }).map((parts) => ({
  format: parts.map(({ format }) => format).join("|"),
  args: parts.flatMap(({ args }) => args),
}));

function snprintf({ format, args }) {
  const typed = args.flatMap((arg) => {
    const [[type, value]] = Object.entries(arg);
    return type === "string" ? ["void *", value && Buffer.concat([value], value.length + 1)] : [type, value];
  });
  const buffer = Buffer.alloc(8192);
  return text(buffer.subarray(0, c.snprintf(buffer, buffer.length, format, ...typed)));
}

test("printf agrees with glibc's snprintf", async () => {
  const program = new Program();
  const property = fc.asyncProperty(
    fc.array(call, { minLength: 1, maxLength: 16 }),
    fc.boolean(),
    async (calls, packed) => {
      const expected = calls.map(snprintf);
      const results = await program.printf(calls, { packed });
      expect(await program.printed()).toBe(expected.join(""));
      expect(results).toEqual(expected.map((line) => line.length));
    },
  );
  await fc.assert(property, { numRuns: 5000, seed: 1 });
});

test("floats agree with glibc's at every binary exponent, where the digits that are dropped come close to a tie", async () => {
  const program = new Program();
  const formats = ["%.0e", "%e", "%.13e", "%.16e", "%.17g", "%.40e", "%f", "%.330f", "%.1074f", "%.5a"];
  const mantissas = [0n, 1n, 2n ** 51n, 2n ** 52n - 1n, 0x9999999999999n, 0x921fb54442d18n];
  const ties = (power) => [1.5, 2.5, 9.5, 1.0000005, 9.9999995, 1].map((lead) => Number(`${lead}e${power}`));
  const groups = [
    ...Array.from({ length: 2047 }, (_, biased) =>
      mantissas.map((bits) => doubleOfBits((BigInt(biased) << 52n) | bits)),
    ),
    ...Array.from({ length: 631 }, (_, index) => ties(index - 323)),
  ];
  for (const values of groups) {
    const calls = values.map((double) => ({
      format: formats.join(" "),
      args: formats.map(() => ({ double })),
    }));
    await program.printf(calls);
    expect(await program.printed()).toBe(calls.map(snprintf).join(""));
  }
});

/** Each runs on our stream and on glibc's. A write is set off by seeks, as C demands. */
const operation = fc.oneof(
  fc.nat(12).map((count) => async (program, ours, theirs) => {
    const buffer = Buffer.alloc(16);
    return [await program.fread(ours, count), text(buffer.subarray(0, c.fread(buffer, 1, count, theirs)))];
  }),
  fc.integer({ min: 2, max: 12 }).map((size) => async (program, ours, theirs) => {
    const buffer = Buffer.alloc(16, 0xff);
    const line = c.fgets(buffer, size, theirs) && text(buffer.subarray(0, buffer.lastIndexOf(0)));
    return [await program.fgets(ours, size), line];
  }),
  fc.stringMatching(/^[a-c\n]{1,9}$/).map((data) => async (program, ours, theirs) => [
    [await program.fseek(ours, 0, 1), await program.fwrite(ours, data), await program.fseek(ours, 0, 1)],
    [
      c.fseek(theirs, 0, 1),
      c.fwrite(bytes(data), 1, data.length, theirs),
      c.fflush(theirs) + c.fseek(theirs, 0, 1),
    ],
  ]),
  fc
    .tuple(fc.integer({ min: -9, max: 25 }), fc.nat(3))
    .map(([offset, whence]) => async (program, ours, theirs) => [
      await program.fseek(ours, offset, whence),
      c.fseek(theirs, offset, whence),
    ]),
);

test("streams agree with glibc's, in results, positions, flags and contents", async () => {
  const cwd = mkdtempSync(join(tmpdir(), "gpu-rpc-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const program = new Program({ files: diskFileSystem({ cwd }) });
  const mode = fc.constantFrom("r", "r+", "w", "w+", "a", "a+");
  const property = fc.asyncProperty(mode, fc.array(operation), async (mode, operations) => {
    for (const name of ["ours", "theirs"]) writeFileSync(join(cwd, name), "one\ntwo\n\nthree and more");
    const [ours, theirs] = [await program.fopen("ours", mode), c.fopen(join(cwd, "theirs"), mode)];
    for (const operation of operations) {
      const [actual, expected] = await operation(program, ours, theirs);
      expect(actual).toEqual(expected);
      const state = [await program.ftell(ours), await program.feof(ours), await program.ferror(ours)];
      expect(state).toEqual([c.ftell(theirs), c.feof(theirs) !== 0, c.ferror(theirs) !== 0]);
    }
    expect(await program.fclose(ours)).toBe(c.fclose(theirs));
    expect(readFileSync(join(cwd, "ours"))).toEqual(readFileSync(join(cwd, "theirs")));
  });
  await fc.assert(property, { numRuns: 1000, seed: 1 });
});
