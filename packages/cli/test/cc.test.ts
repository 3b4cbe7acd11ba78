import { spawnSync } from "node:child_process";
import { chmodSync, existsSync } from "node:fs";
import { expect, test } from "vitest";
import { BIN, gpu, scratchFile } from "./binaries.ts";

test.each([
  [["cc"], /no file to compile/],
  [["cc", "a.c", "--arch"], /--arch needs a value/],
  [["cc", "a.c", "--arch", "x86"], /"x86" is not a GPU architecture/],
  [["cc", "a.c", "--wave-size=16"], /--wave-size takes 32 or 64/],
  [["cc", "a.c", "--arch=gfx1030", "--llvm", "12"], /LLVM 12 is not supported/],
  [["run"], /no file to run/],
  [["run", "a.out"], /a\.out is not a C or C\+\+ file/],
  [["run", "--threads", "2", "missing.c"], /missing\.c: no such file/],
  [["run", "-workers", "1", "--env", "SRC=a.c", "MISSING.CPP"], /MISSING\.CPP: no such file/],
  [["run", "-Xclang", "a.c"], /unknown flag "-Xclang"; see gpu run --help/],
])("%j is refused", (args, message) => {
  expect(gpu(args)).toMatchObject({ status: 125, stderr: expect.stringMatching(message) });
});

test("with no terminal to ask on, a missing libc is not built unbidden", () => {
  const clang = scratchFile("clang", "#!/bin/sh\necho clang version 19.1.7 gfx1030\n");
  chmodSync(clang, 0o755);
  const env = {
    ...process.env,
    GPU_CLANG: clang,
    GPU_CACHE_DIR: scratchFile("cache"),
    GPU_DEVICE: "emulator",
  };
  expect(spawnSync(process.execPath, [BIN, "cc", "a.c"], { env, encoding: "utf8" })).toMatchObject({
    status: 125,
    stderr: expect.stringMatching(/libc for amdgcn-amd-amdhsa is not built yet.*--build-libc/),
  });
  expect(existsSync(env.GPU_CACHE_DIR)).toBe(false);
});
