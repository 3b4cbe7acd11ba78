/** Takes other projects' tests from Debian's source packages into the cache. */

import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { cached, cacheFolder, downloadSourcePackage, runTool } from "@gpu/toolchain/build";

/** Unpacks these paths, which are below the tarball's one top folder, into `folder`. Returns that top folder. */
async function unpack(tarball: string, paths: readonly string[], folder: string): Promise<string> {
  const before = await readdir(folder);
  const members = ["--wildcards", "--no-wildcards-match-slash", ...paths.map((path) => `*/${path}`)];
  await runTool("tar", ["--no-same-owner", "-xf", tarball, "-C", folder, ...members]);
  return join(folder, (await readdir(folder)).find((name) => !before.includes(name)) ?? "");
}

function download(name: string, scratch: string): Promise<string> {
  return downloadSourcePackage(
    name,
    scratch,
    `No Debian mirror of this machine gave the source of ${name}.`,
    {},
  );
}

/** Returns an llvm-project folder in `scratch` that has only these paths. */
export async function unpackLlvm(
  release: number,
  paths: readonly string[],
  scratch: string,
): Promise<string> {
  return unpack(await download(`llvm-toolchain-${release}`, scratch), paths, scratch);
}

/** The folder `offload/test` of LLVM 19. */
export function offloadTests(): Promise<string> {
  const make = async (scratch: string) =>
    join(await unpackLlvm(19, ["offload/test"], scratch), "offload/test");
  return cached(cacheFolder("host-suites", "llvm-19-offload"), {}, make);
}

/** GCC 12's source, with only `libgomp/testsuite` and `include`. Debian's tarball has GCC's own inside it. */
export function gccSource(): Promise<string> {
  return cached(cacheFolder("host-suites", "gcc-12"), {}, async (scratch) => {
    const outer = await unpack(await download("gcc-12", scratch), ["gcc-12*.tar.xz"], scratch);
    const [inner = ""] = await readdir(outer);
    return unpack(join(outer, inner), ["libgomp/testsuite", "include"], outer);
  });
}
