import { mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findTests, runTests } from "@gpu/testing";
import { runTool, withLock } from "@gpu/toolchain/build";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { buildSuite, configureTests, exportSuite, suiteFolder, treeOf } from "../src/suite.ts";

const gpu = fileURLToPath(import.meta.resolve("@gpu/cli/dist/gpu.js"));
const wave32 = { release: 19, arch: "gfx1030" };
const wave64 = { ...wave32, wave64: true };
const suites = {};

// Wave32 is last, so that the last test finds the tree built for it.
beforeAll(async () => {
  suites.wave64 = await buildSuite(wave64, ["integration"]);
  suites.wave32 = await buildSuite(wave32, ["integration", "stdio", "every:8"]);
});

async function failuresOf(tests, options = {}) {
  const { results } = await runTests(tests, { device: "emulator", timeout: 300, ...options });
  expect(results).toHaveLength(tests.length);
  return results.filter(({ verdict }) => verdict !== "pass");
}

test.each([
  ["wave32", 64],
  ["wave64", 9],
])("LLVM 19's integration tests and a sample pass on the emulator, in %s", async (name, count) => {
  expect(suites[name]).toHaveLength(count);
  expect(await failuresOf(suites[name])).toEqual([]);
});

// The harness of LLVM's integration tests has a `malloc` of its own, which advances the global `ptr` with no atomic.
// One test calls it from eight blocks at once.
test.each(["wave32", "wave64"])(
  "the checks find only one race of LLVM's own in them, in %s",
  async (name) => {
    const checked = suites[name].map((each) => ({ ...each, flags: [...(each.flags ?? []), "--check"] }));
    const failures = await failuresOf(checked);
    expect(failures).toMatchObject([{ name: "integration.startup.gpu.startup_rpc_stream_test", status: 66 }]);
    for (const finding of failures[0].findings)
      expect(finding).toMatchObject({ kind: "data-race", object: { name: "ptr" } });
  },
);

test("an exported suite runs after it is moved, under a loader's command line", async () => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-suite-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const tests = await buildSuite(wave32, ["startup_args_test", "fgets_test", "sprintf_size_test"]);
  await exportSuite(tests, suiteFolder(wave32), join(folder, "here"));
  renameSync(join(folder, "here"), join(folder, "there"));
  const moved = await findTests([join(folder, "there")]);
  expect(moved).toHaveLength(3);
  expect(await failuresOf(moved, { loader: [gpu, "--device", "emulator"] })).toEqual([]);
});

test("a test of LLVM's can fail", async () => {
  const [needsArguments] = await buildSuite(wave32, ["startup_args_test"]);
  expect(await failuresOf([{ ...needsArguments, args: [] }])).toMatchObject([{ verdict: "fail" }]);
});

test("LLVM's own build runs its tests with gpu as its loader", async () => {
  const tree = treeOf(wave32);
  const output = await withLock(tree, {}, async () => {
    await configureTests(wave32, gpu, {});
    const targets = ["libc-integration-tests", "libc.test.src.stdio.fgets_test.__hermetic__"];
    return runTool("ninja", ["-v", "-C", tree, ...targets], { env: { GPU_DEVICE: "emulator" } });
  });
  expect(output).toContain(`${gpu} --threads 32 --blocks 8 `);
  expect(output).toMatch(/Ran 1 tests?\. +PASS: 1 +FAIL: 0/);
});
