/** Runs LLVM's `offload/test` with LLVM's own driver, lit, and with nothing but `gpu exec` before it. */

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTool } from "@gpu/toolchain/build";
import { gpuLibcArchive, LLVM_19 } from "./clients.ts";
import { offloadTests } from "./sources.ts";
import { GPU, type SuiteOptions, select, type Verdict } from "./suite.ts";

const TRIPLE = "amdgcn-amd-amdhsa";
/** Tests name these in their commands, and lit skips the commands of all but ours. */
const OTHER_TRIPLES = [
  "aarch64-unknown-linux-gnu",
  "powerpc64-ibm-linux-gnu",
  "powerpc64le-ibm-linux-gnu",
].concat(["x86_64-pc-linux-gnu", "s390x-ibm-linux-gnu", "nvptx64-nvidia-cuda"]);
const RESULTS: Readonly<Record<string, Verdict["result"]>> = {
  PASS: "passed",
  UNSUPPORTED: "skipped",
  XFAIL: "skipped",
};
const TEST_SECONDS = 300;
/** These are stress tests that would take the emulator hours. */
const TOO_LONG = ["offloading/barrier_fence.c"];

/** docs/results/host-programs.md gives the cause of each. */
const KNOWN_FAILURES = [
  "jit/empty_kernel_lvl1.c",
  "jit/empty_kernel_lvl2.c",
  "jit/type_punning.c",
  "libc/assert.c",
  "mapping/lambda_mapping.cpp",
  "mapping/low_alignment.c",
  "offloading/dynamic-schedule-non-spmd.cpp",
  "offloading/ompx_saxpy_mixed.c",
  "offloading/small_trip_count.c",
];

/** What LLVM's build would write to `lit.site.cfg`, for Debian's packages in place of a build tree. */
function siteConfiguration(tests: string, scratch: string, arch: string, libc: string): string {
  const lib = `${LLVM_19}/lib`;
  const settings = {
    test_c_compiler: `${LLVM_19}/bin/clang`,
    test_cxx_compiler: `${LLVM_19}/bin/clang++`,
    test_fortran_compiler: "",
    test_compiler_features: ["clang", "clang-19", "libc"],
    test_openmp_flags: "-fopenmp -pthread",
    test_extra_flags: `-Xopenmp-target=${TRIPLE} -march=${arch} -Xoffload-linker ${libc}`,
    cuda_path: "",
    cuda_libdir: "",
    amdgpu_test_arch: arch,
    libomptarget_obj_root: scratch,
    library_dir: lib,
    llvm_library_dir: lib,
    llvm_library_intdir: lib,
    llvm_lib_directory: lib,
    omp_header_directory: `${lib}/clang/19/include`,
    omp_host_rtl_directory: lib,
    operating_system: "Linux",
    libomptarget_all_targets: [TRIPLE, ...OTHER_TRIPLES],
    libomptarget_current_target: TRIPLE,
    libomptarget_filecheck: `${LLVM_19}/bin/FileCheck`,
    libomptarget_not: `${LLVM_19}/bin/not`,
    libomptarget_debug: 0,
    has_libomptarget_ompt: 1,
    // This would link an archive that only LLVM's build makes. The extra flags have the same libc.
    libomptarget_has_libc: 0,
  };
  return [
    "import os",
    ...Object.entries(settings).map(([name, value]) => `config.${name} = ${JSON.stringify(value)}`),
    // lit gives its tests few variables. Some tests want larger teams on the host than a small machine has cores.
    'config.environment.update(os.environ, IS_APU="0", KMP_TEAMS_THREAD_LIMIT="64")',
    // Some want the fallback to the host that gpu exec turns off.
    'del os.environ["OMP_TARGET_OFFLOAD"], config.environment["OMP_TARGET_OFFLOAD"]',
    `lit_config.load_config(config, ${JSON.stringify(join(tests, "lit.cfg"))})`,
    // lit's own time limit needs a Python package that Debian's lit does not bring.
    `limited = lambda command: "timeout ${TEST_SECONDS} %t" if command == "%t" else command`,
    "config.substitutions = [(name, limited(command)) for name, command in config.substitutions]\n",
  ].join("\n");
}

/** The default target has unified shared memory, which some of the tests need. */
export async function runOffloadTests(options: SuiteOptions = {}): Promise<Verdict[]> {
  const { arch = "gfx90a", jobs = 1 } = options;
  const tests = await offloadTests();
  const files = readdirSync(tests, { recursive: true, encoding: "utf8" });
  const names = select(
    files.filter(
      (name) => /\.(c|cc|cpp)$/.test(name) && !name.includes("Inputs/") && !TOO_LONG.includes(name),
    ),
    options,
  );
  const scratch = mkdtempSync(join(tmpdir(), "gpu-offload-"));
  try {
    writeFileSync(
      join(scratch, "lit.site.cfg"),
      siteConfiguration(tests, scratch, arch, await gpuLibcArchive(19)),
    );
    const report = join(scratch, "report.json");
    const lit = [
      "python3",
      `${LLVM_19}/build/utils/lit/lit.py`,
      "--ignore-fail",
      `--workers=${jobs}`,
      `--output=${report}`,
    ];
    const [node, gpu] = GPU;
    await runTool(node, [gpu, "exec", ...lit, ...names.map((name) => join(scratch, name))]);
    const results: { name: string; code: string; output: string }[] = JSON.parse(
      readFileSync(report, "utf8"),
    ).tests;
    return results.map(({ name: title, code, output }) => {
      const name = title.replace(/.* :: /, "");
      return {
        name,
        result: RESULTS[code] ?? (KNOWN_FAILURES.includes(name) ? "known failure" : "failed"),
        output,
      };
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
