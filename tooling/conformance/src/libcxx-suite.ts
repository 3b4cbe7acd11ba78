/** libc++'s own tests of the standard, built against our build of it. */

import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Test } from "@gpu/testing";
import { tripleOf } from "@gpu/toolchain";
import { llvmSource } from "@gpu/toolchain/build";
import { type BuildOptions, buildTests, type TestSource } from "./build-tests.ts";
import { applies, compileFlags } from "./lit.ts";
import { select } from "./selection.ts";

/** What lit would find of LLVM's configuration for GPUs, in clang's default dialect. */
const FEATURES = `c++17 std-at-least-c++03 std-at-least-c++11 std-at-least-c++14 std-at-least-c++17 clang
  gcc-style-warnings stdlib=libc++ stdlib=llvm-libc++ libcpp-hardening-mode=none has-fconstexpr-steps
  no-exceptions no-filesystem no-random-device no-rtti no-threads no-tzdb no-wide-characters no-terminal
  libcpp-has-no-unicode libcpp-has-no-incomplete-pstl libcpp-has-no-experimental-syncstream`.split(/\s+/);

/** Builds the tests that `selectors` pick, among those that run and that libc++ expects to pass in this configuration. */
export async function buildLibcxxTests(selectors: readonly string[], options: BuildOptions): Promise<Test[]> {
  const { clang, arch } = options;
  const root = join(await llvmSource(clang, options), "libcxx/test");
  const features = new Set([...FEATURES, `clang-${clang.release}`, `target=${tripleOf(arch)}`]);
  const paths = (await readdir(join(root, "std"), { recursive: true })).sort();
  const eligible: TestSource[] = [];
  for (const path of paths.filter((each) => /(?<!\.compile|\.link)\.pass\.cpp$/.test(each))) {
    const file = join(root, "std", path);
    const text = await readFile(file, "utf8");
    if (!applies(text, features)) continue;
    eligible.push({
      name: path.replace(/\.pass\.cpp$/, "").replaceAll("/", "."),
      folder: root,
      clangArgs: ["-std=c++17", "-Isupport", ...compileFlags(text, features), file],
      run: { cwd: dirname(file), flags: ["--stack-size", "128K"] },
    });
  }
  options.onProgress?.({ step: `${eligible.length} of libc++'s tests apply` });
  return buildTests(select(eligible, selectors), options);
}
