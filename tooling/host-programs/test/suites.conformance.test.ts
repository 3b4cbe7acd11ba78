// Samples of other projects' suites. `npm run host-suite` runs them whole.
import { availableParallelism } from "node:os";
import { expect, test } from "vitest";
import { runLibgompTests, runOffloadTests } from "../src/index.ts";

const jobs = availableParallelism();

/** Each of them must be in the suite, and pass. */
async function expectPasses(runSuite, names) {
  const only = { test: (name) => names.includes(name) };
  const verdicts = await runSuite({ only, jobs });
  expect(verdicts.filter(({ result }) => result !== "passed")).toEqual([]);
  expect(verdicts.map(({ name }) => name).sort()).toEqual(names.toSorted());
}

test("LLVM's offload tests", () =>
  expectPasses(runOffloadTests, [
    // These two use llvm_omp_target_alloc_host and its allocator.
    "api/omp_host_pinned_memory.c",
    "api/omp_host_pinned_memory_alloc.c",
    "api/assert.c",
    "api/omp_dynamic_shared_memory.c",
    "api/omp_target_memcpy_async1.c",
    "api/omp_target_memcpy_rect_async1.c",
    "libc/malloc.c",
    "libc/puts.c",
    "mapping/declare_mapper_target.cpp",
    "offloading/global_constructor.cpp",
    "offloading/target_nowait_target.cpp",
    "offloading/thread_state_1.c",
    "unified_shared_memory/api.c",
  ]));

test("libgomp's tests", () =>
  expectPasses(runLibgompTests, [
    // It copies from read-only data.
    "libgomp.oacc-c-c++-common/reduction-8.c",
    "libgomp.oacc-c-c++-common/atomic_rw-1.c",
    "libgomp.oacc-c-c++-common/loop-gwv-1.c",
    "libgomp.oacc-c-c++-common/routine-1.c",
    "libgomp.c-c++-common/target-1.c",
    "libgomp.c/target-20.c",
    "libgomp.c-c++-common/target-2.c",
  ]));
