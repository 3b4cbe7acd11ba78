import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Clang, llvmTool } from "./clang.ts";
import type { Triple } from "./target.ts";
import { runTool } from "./tools.ts";

/** What the C++ language itself calls, and a libc does not provide. It is all weak, so a program may bring its own. */
const SOURCE = `
using size_t = __SIZE_TYPE__;

extern "C" {
void *malloc(size_t);
void free(void *);
[[noreturn]] void abort();

[[gnu::weak]] void *__dso_handle;
[[gnu::weak]] void __cxa_pure_virtual() { abort(); }
}

// With no exceptions, running out of memory ends the program.
[[gnu::weak]] void *operator new(size_t size) {
  void *block = malloc(size ? size : 1);
  if (!block)
    abort();
  return block;
}

[[gnu::weak]] void *operator new[](size_t size) { return operator new(size); }
[[gnu::weak]] void operator delete(void *block) noexcept { free(block); }
[[gnu::weak]] void operator delete[](void *block) noexcept { operator delete(block); }
[[gnu::weak]] void operator delete(void *block, size_t) noexcept { operator delete(block); }
[[gnu::weak]] void operator delete[](void *block, size_t) noexcept { operator delete[](block); }
`;

/** Builds `libcxx-support.a` in the folder `lib`. */
export async function buildCxxSupport(
  clang: Clang,
  triple: Triple,
  lib: string,
  scratch: string,
): Promise<void> {
  await writeFile(join(scratch, "cxx-support.cpp"), SOURCE);
  const flags = [`--target=${triple}`, "-O2", "-flto", "-nogpulib", "-fno-exceptions", "-fvisibility=hidden"];
  // Like the libc's own bitcode, it must suit whichever code object version the program picks.
  if (triple === "amdgcn-amd-amdhsa") flags.push("-Xclang", "-mcode-object-version=none");
  await runTool(llvmTool(clang, "clang"), [...flags, "-c", "cxx-support.cpp"], { cwd: scratch });
  await runTool(llvmTool(clang, "llvm-ar"), ["rcs", join(lib, "libcxx-support.a"), "cxx-support.o"], {
    cwd: scratch,
  });
}
