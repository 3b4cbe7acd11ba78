import { realpathSync } from "node:fs";
import { cp, readdir } from "node:fs/promises";
import { join } from "node:path";
import { findClang } from "@gpu/toolchain";
import { cached, runTool } from "@gpu/toolchain/build";
import { beforeAll, describe, test, vi } from "vitest";
import { testOrdinaryC } from "./ordinary-c.ts";
import { expectLikeHost } from "./programs.ts";

const MULTIARCH = "usr/lib/x86_64-linux-gnu";
const TOOLS = ["clang", "lld", "llvm-ar", "llvm-link", "llvm-nm", "opt"];

const bundle = (name) => realpathSync(join(process.env.GPU_RECENT, name));

/** A copy of one of sid's releases, linked to sid's C library. Returns the folder of its tools. */
async function relinked(release) {
  const [original, libraries] = [bundle(`llvm-${release}`), join(bundle("base"), MULTIARCH)];
  const linker = join(libraries, "ld-linux-x86-64.so.2");
  const patchelf = (...args) =>
    runTool(linker, ["--library-path", libraries, join(bundle("base"), "usr/bin/patchelf"), ...args]);
  const root = `${original}-relinked`;
  const bin = `usr/lib/llvm-${release}/bin`;
  await cached(root, {}, async (scratch) => {
    await cp(original, scratch, { recursive: true, verbatimSymlinks: true });
    const folders = [libraries, join(root, MULTIARCH), join(root, bin, "../lib"), `/${MULTIARCH}`];
    // A library that has a search path of its own ignores the program's, unless the program has loaded what it needs.
    const needed = (await readdir(join(original, MULTIARCH))).filter((name) =>
      /^lib(xml2|z3)\.so\.\d+$/.test(name),
    );
    for (const tool of TOOLS) {
      const path = realpathSync(join(scratch, bin, tool));
      await patchelf("--force-rpath", "--set-rpath", folders.join(":"), path);
      await patchelf(...needed.flatMap((name) => ["--add-needed", name]), path);
      await patchelf("--set-interpreter", linker, path);
    }
    return scratch;
  });
  return join(root, bin);
}

async function sidClang(release) {
  vi.stubEnv("GPU_CLANG", join(await relinked(release), "clang"));
  try {
    return findClang(release);
  } finally {
    vi.unstubAllEnvs();
  }
}

describe.each([21, 22, 23])("LLVM %d", (release) => {
  let clang;
  beforeAll(async () => {
    clang = release === 22 ? findClang(22) : await sidClang(release);
  });

  testOrdinaryC(() => clang);

  test.runIf(release >= 22)("streams print what they print on the host", () =>
    expectLikeHost("streams.cpp", { clang }),
  );
});
