import { expect, test } from "vitest";
import { actsOnNames } from "../src/backend-names.ts";
import { specifiersOf, violation } from "../src/rule.ts";

const entryPoints = new Set(["@gpu/rpc", "@gpu/loader", "@gpu/cuda-ffi"]);

test("every form of import is seen", () => {
  const source = `import { a } from "one";\nimport {\n  b,\n} from "two";\nexport * from "three";\nimport "four";
    await import("five");\nconst c = createRequire(import.meta.url)("six");\nconst text = 'taken from "here"';`;
  expect(specifiersOf(source)).toEqual(["one", "two", "three", "four", "five", "six"]);
});

test.each([
  ["loader/src/run/run.ts", "@gpu/rpc", undefined],
  ["loader/src/backends/cuda/device.ts", "@gpu/cuda-ffi", undefined],
  ["loader/src/run/run.ts", "@gpu/cuda-ffi", "only the cuda back end may import that"],
  ["loader/src/backends/hsa/device.ts", "../cuda/memory.ts", "only the registry knows the back ends"],
  ["loader/src/backends/registry.ts", "./cuda/entry.ts", undefined],
  ["loader/src/backends/registry.ts", "./cuda/index.ts", "only the registry knows the back ends"],
  ["cli/src/commands/doctor/probes.ts", "@gpu/cuda-ffi", "cli may not import cuda-ffi"],
  ["rpc/src/port.ts", "@gpu/loader", "rpc may not import loader"],
  ["loader/src/run/run.ts", "@gpu/rpc/dist/port.js", "that is no public entry point"],
  ["loader/src/run/run.ts", "../../../rpc/src/port.ts", "it reaches outside its package"],
  ["emulator/src/machine.ts", "koffi", "only the bindings use native code"],
  ["codeobject/src/elf.ts", "node:fs", "codeobject must run in a browser"],
  ["cli/src/main.ts", "@gpu-tooling/bench", "tooling is never shipped"],
])("%s importing %s", (file, specifier, expected) => {
  expect(violation(file, specifier, entryPoints)).toBe(expected);
});

test.each([
  ['if (info.backend !== "cuda") return;', true],
  ['const isCuda = "cuda:0" === device;', true],
  ['case "cuda":', true],
  ['device?.startsWith("cuda")', true],
  ['["cuda", "other"].includes(name)', true],
  ["/^cuda\\b/.test(device)", true],
  ["  cuda: {", true],
  ['run(image, { device: "cuda" })', false],
  ['// backend === "cuda"', false],
  ['name === "cuda-ffi"', false],
  ['language === "cuda"', false],
  ['  cuda: { type: "boolean" },', false],
])("%s acts on a back end's name: %s", (line, acts) => {
  const usesIn = (file) => actsOnNames(file, `\n${line}`, ["cuda"]);
  expect(usesIn("testing/src/pools.ts")).toEqual(acts ? [{ line: 2, name: "cuda" }] : []);
  expect(usesIn("loader/src/backends/cuda/index.ts")).toEqual([]);
});
