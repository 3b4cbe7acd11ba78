import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { runTests } from "@gpu/testing";
import { findClang } from "@gpu/toolchain";
import { expect, test } from "vitest";
import { GAPS_PAGE } from "../src/gaps.ts";
import { buildProjects } from "../src/project-build.ts";
import { testOrdinaryC } from "./ordinary-c.ts";
import { onHost, scratch } from "./programs.ts";

testOrdinaryC(() => findClang(19));

test("our real functions are within 1 ulp of the host's long double ones, and our complex ones within 3", async () => {
  const folder = join(dirname(GAPS_PAGE), "libm");
  const sources = readdirSync(folder).filter((name) => name.endsWith(".c") && name !== "long-double.c");
  const { stdout } = await onHost("math-accuracy.c", [
    ...["-std=gnu23", "-fno-builtin", "-ffp-contract=off"],
    // glibc defines this for GCC alone.
    "-DCMPLX(x,y)=__builtin_complex((double)(x),(double)(y))",
    ...sources.map((name) => join(folder, name)),
  ]);
  const errors = stdout
    .trim()
    .split("\n")
    .map((line) => line.split(" "));
  expect(errors).toHaveLength(30);
  const limitOf = (name) => (name.startsWith("c") && name !== "cosh" ? 3 : 1);
  expect(errors.filter(([name, ulps]) => !(Number(ulps) < limitOf(name)))).toEqual([]);
});

test("cJSON's own tests of numbers and of whole files pass", async () => {
  const options = { arch: "gfx1030", clang: findClang(19), output: scratch(), optimization: "-O1" };
  const tests = await buildProjects(["cjson.print_number", "cjson.parse_examples"], options);
  const { results } = await runTests(tests, { device: "emulator", timeout: 300 });
  expect(results).toMatchObject(
    Array(2).fill({ verdict: "pass", output: expect.stringMatching(/[1-9]\d* Tests 0 Failures/) }),
  );
});
