import { runTests } from "@gpu/testing";
import { buildSuite } from "@gpu-tooling/conformance";
import { type Suite, timesFaster } from "../suite.ts";

export const suite: Suite<void> = {
  description: "LLVM 19's libc tests on the emulator, against building them; once, on all cores",
  async prepare() {},
  async *run(bench) {
    if (!bench.wants("libc tests")) return;
    const start = performance.now();
    const tests = await buildSuite({ release: 19, arch: "gfx1030", root: bench.scratch }, ["all"]);
    const buildMs = performance.now() - start;
    const { counts, seconds } = await runTests(tests, { device: "emulator", timeout: 300 });
    if (counts.pass < tests.length) throw new Error(`only ${counts.pass} of ${tests.length} tests passed`);
    yield timesFaster(
      `running the ${tests.length} libc tests, against building them`,
      1000 * seconds,
      buildMs,
      1,
    );
  },
};
