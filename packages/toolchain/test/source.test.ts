import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { llvmSource } from "../src/source.ts";
import { scratch } from "./scratch.ts";

const clang = { release: 19, version: "19.1.7", bin: "/nowhere" };

function project(release = 19) {
  const empty = [
    "libc/CMakeLists.txt",
    "runtimes/CMakeLists.txt",
    "third-party/a",
    "llvm/utils/a",
    "llvm/tools/a",
    "mlir/a",
  ];
  const root = scratch({
    ...Object.fromEntries(empty.map((name) => [`llvm-project/${name}`, ""])),
    "llvm-project/cmake/Modules/LLVMVersion.cmake": `  set(LLVM_VERSION_MAJOR ${release})\n`,
  });
  vi.stubEnv("GPU_CACHE_DIR", join(root, "cache"));
  return { root, folder: join(root, "llvm-project") };
}

test("a folder is used where it is, by option or by GPU_LLVM_SOURCE", async () => {
  const { folder } = project();
  expect(await llvmSource(clang, { source: folder })).toBe(folder);
  vi.stubEnv("GPU_LLVM_SOURCE", folder);
  expect(await llvmSource(clang)).toBe(folder);
});

test.each([
  ["under one folder", ".", "llvm-project"],
  ["under ./ and one folder", ".", "./llvm-project"],
  ["at its top", "llvm-project", "."],
])("a tarball with the project %s is unpacked, less what is not needed", async (_, from, member) => {
  const { root } = project();
  const source = join(root, "llvm:19.tar.gz");
  execFileSync("tar", ["-czf", source, "-C", join(root, from), member]);
  const folder = await llvmSource(clang, { source });
  expect(folder).toBe(join(root, "cache/llvm-source/19.1.7"));
  expect(existsSync(join(folder, "libc/CMakeLists.txt"))).toBe(true);
  expect(existsSync(join(folder, "mlir"))).toBe(false);
});

test.each([
  ["llvm-project", /is LLVM 22, but clang is 19.1.7/],
  ["llvm-project/mlir", /is not llvm-project/],
  ["llvm-project/cmake/Modules/LLVMVersion.cmake", /is not a whole tarball of llvm-project/],
  ["missing", /does not exist/],
])("the source %s is refused, and nothing is cached", async (path, message) => {
  const { root } = project(22);
  await expect(llvmSource(clang, { source: join(root, path) })).rejects.toMatchObject({
    code: "BAD_SOURCE",
    message: expect.stringMatching(message),
  });
  expect(existsSync(join(root, "cache/llvm-source/19.1.7"))).toBe(false);
});
