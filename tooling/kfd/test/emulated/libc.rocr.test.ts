import { openDevice, run } from "@gpu/loader";
import { parseLaunchFlags } from "@gpu/testing/flags";
import { buildSuite } from "@gpu-tooling/conformance";
import { expect, test } from "vitest";
import { useEmulatedGpus } from "../support.ts";

useEmulatedGpus(["gfx1030"]);

// Every access to the runtime's memory takes the emulator's slow path, which rules out the long-running tests.
const SAMPLE = ["integration", "assert_test", "freelist_test", "scalbnf_test", "strrchr_test"];

// They run in this process, and not under `gpu test`, so that every leak is seen.
test.each([
  ["wave32", false, [...SAMPLE, "stdio", "quick_sort_test", "memchr_test"], 30],
  ["wave64", true, SAMPLE, 13],
])(
  "LLVM 19's integration tests and a sample of the rest pass in %s",
  async (_name, wave64, selectors, count) => {
    const tests = await buildSuite({ release: 19, arch: "gfx1030", wave64 }, selectors);
    using device = await openDevice({ device: "hsa" });
    const failures = [];
    for (const { name, image, flags = [], args, env, cwd } of tests) {
      const { status, message, stderr } = await run(image, {
        ...parseLaunchFlags(flags),
        device,
        args,
        env,
        cwd,
        timeoutMs: 300_000,
      });
      if (status !== 0) failures.push({ name, status, message, stderr: stderr.toString() });
    }
    expect({ failures, count: tests.length }).toEqual({ failures: [], count });
  },
);
