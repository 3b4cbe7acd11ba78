import { expect, test } from "vitest";
import { applies, compileFlags, holds } from "../src/lit.ts";

const features = new Set(["c++17", "no-threads", "target=amdgcn-amd-amdhsa"]);

test.each([
  ["c++17", true],
  ["c++1", false],
  ["!c++17 || no-threads", true],
  ["c++03 && no-threads || c++17", true],
  ["c++03 && (no-threads || c++17)", false],
  ["target={{(amdgcn|nvptx)-.*}}", true],
  ["target={{.+}}-aix", false],
])("the condition %s is %s", (condition, expected) => {
  expect(holds(condition, features)).toBe(expected);
});

test.each([
  ["// UNSUPPORTED: c++03, c++11", true],
  ["// UNSUPPORTED: c++03, no-threads", false],
  ["// REQUIRES: c++17, long_tests", false],
  ["// XFAIL: *", false],
  ["// RUN: %{build}", false],
])("a test that says %s applies: %s", (comment, expected) => {
  expect(applies(`// A test.\n${comment}\n`, features)).toBe(expected);
});

test("a test gets the flags whose condition holds", () => {
  const text = "// ADDITIONAL_COMPILE_FLAGS: -DA -DB\n// ADDITIONAL_COMPILE_FLAGS(msvc): /W4\n";
  expect(compileFlags(text, features)).toEqual(["-DA", "-DB"]);
});
