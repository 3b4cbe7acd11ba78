import { expect, test } from "vitest";
import { parseTestCommand } from "../src/catalog.ts";
import { compare } from "../src/compare.ts";
import { crashesIn } from "../src/crashes.ts";
import { select } from "../src/selection.ts";

test("a test's command gives its folder, environment, flags and arguments", () => {
  const image = '"/my tree/t/libc.test.src.stdio.a_test.__hermetic__.__build__"';
  const command = String.raw`cd "/my tree/t" && A=b=c /bin/true --threads 32 ${image} %s\ %d 0`;
  expect(parseTestCommand(command, "/my tree")).toEqual({
    name: "src.stdio.a_test",
    executable: "t/libc.test.src.stdio.a_test.__hermetic__.__build__",
    cwd: "t",
    env: { A: "b=c" },
    flags: ["--threads", "32"],
    args: ["%s %d", "0"],
  });
  expect(parseTestCommand("clang++ -o libc.test.a.__build__", "/")).toBeUndefined();
});

test("selectors add up, match whole parts of names, and must match something", () => {
  const tests = ["integration.src.stdio.a", "src.stdbit.b", "src.stdio.c", "src.stdlib.d"].map((name) => ({
    name,
  }));
  const picks = (...selectors) =>
    select(tests, selectors)
      .map(({ name }) => name.at(-1))
      .join("");
  expect([picks("all"), picks("stdio"), picks("every:2"), picks("src.stdlib.d", "integration")]).toEqual([
    "abcd",
    "ac",
    "bd",
    "ad",
  ]);
  expect(() => picks("all", "std")).toThrow(/No test matches "std"/);
});

test("two loaders are compared by which tests they pass", () => {
  const report = (passed) => ({
    results: [..."abcd"].map((name) => ({ name, verdict: passed.includes(name) ? "pass" : "fail" })),
  });
  expect(compare(report("ab"), report("ac"))).toEqual({
    both: ["a"],
    onlyOurs: ["b"],
    onlyPeer: ["c"],
    neither: ["d"],
  });
});

test("only a crash of LLVM's back end on one test excuses a failed build", () => {
  const crash =
    "FAILED: t/libc.test.src.a_test.__hermetic__.__build__\nclang++ a.o\nLLVM ERROR: Unsupported instruction\n";
  expect(crashesIn(`[1/2] Linking\n${crash}`)).toEqual({ "src.a_test": "Unsupported instruction" });
  expect(
    crashesIn(`${crash}FAILED: t/libc.test.src.b_test.__build__\nld.lld: error: undefined symbol\n`),
  ).toBeUndefined();
  expect(crashesIn(crash.replace("Unsupported instruction", "out of memory"))).toBeUndefined();
  expect(crashesIn("ninja: error: loading 'build.ninja'")).toBeUndefined();
});
