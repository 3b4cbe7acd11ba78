// Compares the runtime with AMD's own, which runs on the stand-in for the kernel driver.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildProgram } from "@gpu-tooling/host-programs";
import { expect, onTestFinished, test } from "vitest";
import { findLibrary } from "../dist/library.js";
import { runToEnd, sourcePath } from "./support.ts";

const ROCR = "/opt/rocr-6.3.3";
const STAND_IN = fileURLToPath(new URL("../../../tooling/kfd/dist/main.js", import.meta.url));

/** The questions to which the two have different answers on purpose. */
const DIFFERENCES = [
  // ROCr claims a finalizer for HSAIL.
  "hsa_system_extension_supported(HSA_EXTENSION_FINALIZER, 1, 0, &is_supported) ?: is_supported",
  // The stand-in's GPU has no UUID.
  "the GPU's attribute 0xa011",
  // ROCr calls a variable constant if its section is writable.
  "counter's attribute 0xa",
  "limit's attribute 0xa",
];

const gcc = {
  defaultArch: "",
  recipe: () => ({
    before: ["gcc", "-shared", "-fPIC", `-I${ROCR}/include`],
    after: [`-L${ROCR}/lib`, `-Wl,-rpath,${ROCR}/lib`, "-lhsa-runtime64"],
  }),
};
const deviceClang = {
  defaultArch: "gfx1030",
  recipe: (arch) => ({
    before: ["clang-19", "--target=amdgcn-amd-amdhsa", `-mcpu=${arch}`, "-nogpulib", "-O2", "-fPIC"],
    after: ["-Wl,--unresolved-symbols=ignore-all"],
  }),
};

test("it answers questions, good and bad, as ROCr does", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-answers-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const questions = await buildProgram(gcc, sourcePath("questions.c"));
  const codeObjects = [
    await buildProgram(deviceClang, sourcePath("linked.c"), { flags: ["-DLIBRARY"] }),
    await buildProgram(deviceClang, sourcePath("linked.c")),
    await buildProgram(deviceClang, sourcePath("linked.c"), { flags: ["-DLIBRARY"], arch: "gfx1100" }),
  ];
  const askInto = (name) => [sourcePath("ask.js"), questions, join(folder, name), ...codeObjects];
  const answersIn = (name) =>
    readFileSync(join(folder, name), "utf8")
      .trimEnd()
      .split("\n")
      .filter((line) => !DIFFERENCES.includes(line.split(" => ")[0]));

  execFileSync(process.execPath, [STAND_IN, "--", process.execPath, ...askInto("rocr")]);
  expect(await runToEnd(process.execPath, askInto("ours"), { arch: "gfx1030" })).toMatchObject({ status: 0 });
  expect(answersIn("ours")).toEqual(answersIn("rocr"));
  expect(answersIn("ours").at(-1)).toBe("the end => reached");
});

const symbolsOf = (library, which) =>
  execFileSync("nm", ["--dynamic", "--just-symbols", which, library], { encoding: "utf8" })
    .trimEnd()
    .split("\n");

test("it exports all of ROCr's functions under their version, and nothing else", async () => {
  const rocrs = symbolsOf(`${ROCR}/lib/libhsa-runtime64.so.1`, "--defined-only");
  const { path } = await findLibrary();
  // The other symbol is for debuggers.
  expect(symbolsOf(path, "--defined-only")).toEqual(
    rocrs.filter((name) => !name.startsWith("_amdgpu_r_debug")),
  );
});

test("the prebuilt library needs no newer glibc than Node does", async () => {
  const { path, origin } = await findLibrary();
  const isTooNew = (symbol) => Number(/@GLIBC_2\.(\d+)/.exec(symbol)?.[1]) > 28;
  expect(origin).toBe("prebuilt");
  expect(symbolsOf(path, "--undefined-only").filter(isTooNew)).toEqual([]);
});
