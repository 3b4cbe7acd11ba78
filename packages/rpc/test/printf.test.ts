import { describe, expect, test } from "vitest";
import { MemoryFileSystem } from "../src/libc/index.ts";
import { bytes, Program } from "./program.ts";

const int = (int) => ({ int });
const long = (long) => ({ long });
const double = (double) => ({ double });
const string = (text) => ({ string: text === null ? null : bytes(text) });
const wide = (...codes) => ({ string: new Uint8Array(Int32Array.from(codes).buffer) });

describe.each([false, true])("packed: %s", (packed) => {
  test.each([
    [
      "%d %f %c %ld",
      [int(-1), double(0.5), int(0x141), long(-(2n ** 63n))],
      "-1 0.500000 A -9223372036854775808",
    ],
    ["%.0f %.0f %.2f %.1e", [0.5, 1.5, 0.125, 225].map(double), "0 2 0.12 2.2e+02"],
    ["%f", [double(1e21)], "1000000000000000000000.000000"],
    ["%.60f", [double(0.1)], "0.100000000000000005551115123125782702118158340454101562500000"],
    ["%a %.1A %La", [double(1), double(1.96875), double(5e-324)], "0x1p+0 0X2.0P+0 0x0.0000000000001p-1022"],
    ["%g %g %#.3g %G", [100000, 1e6, 1, -Infinity].map(double), "100000 1e+06 1.00 -INF"],
    ["%*d|%.*s|", [int(-4), int(7), int(2), string("abc")], "7   |ab|"],
    ["%s %s %s", [string("\xff"), string(null), string("x".repeat(200))], `\xff (null) ${"x".repeat(200)}`],
    ["a%nb%d", [long(0x1000n), int(5)], "ab5"],
    ["%#b %w8d %wf64x", [int(5), int(0x180), long(-1n)], "0b101 -128 ffffffffffffffff"],
    ["%2$s %1$d %2$s", [int(1), string("two")], "two 1 two"],
    ["%ls|%4.2ls|%lc", [wide(104, 105), wide(97, 98, 99), int(33)], "hi|  ab|!"],
    ["100%% %y %d", [int(1)], "100% %y 1"],
  ])("%s", async (format, args, expected) => {
    const program = new Program();
    expect(await program.printf([{ format, args }], { packed })).toEqual([expected.length]);
    expect(await program.printed()).toBe(expected);
  });
});

test("each lane may have its own format and strings", async () => {
  const files = new MemoryFileSystem();
  const program = new Program({ files });
  const calls = [
    { format: "%s%s\n", args: [string(null), string("b")] },
    { format: "plain\n", args: [] },
    { format: "%d%s\n", args: [int(3), string("c".repeat(70))] },
  ];
  const expected = `(null)b\nplain\n3${"c".repeat(70)}\n`;
  expect(await program.printf(calls)).toEqual([8, 6, 72]);
  expect(await program.printed()).toBe(expected);
  expect(await program.printf(calls, { file: await program.fopen("log", "w") })).toEqual([8, 6, 72]);
  expect(files.readText("log")).toBe(expected);
});

test("printf fails where glibc's does", async () => {
  const calls = [
    { format: "%", args: [] },
    { format: "%2147483648d", args: [int(1)] },
    { format: "%lc", args: [int(0x20ac)] },
  ];
  expect(await new Program().printf(calls)).toEqual([-1, -1, -1]);
});

test("an absurd width ends the run rather than fill the host's memory", async () => {
  await expect(new Program().printf([{ format: "%2000000000d", args: [int(1)] }])).rejects.toThrow(
    "over the limit",
  );
});
