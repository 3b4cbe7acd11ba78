/** Makes a Node that can load sid's libraries, which need a newer glibc than the system's. */
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Copies this Node to `destination`, and links the copy to the libraries in `base`. Setting `LD_LIBRARY_PATH` would not
 * do: glibc needs its own dynamic linker, and the compilers that tests start must keep the system's libraries.
 */
export function relinkNode(base: string, destination: string): void {
  const libraries = join(base, "usr/lib/x86_64-linux-gnu");
  const linker = join(libraries, "ld-linux-x86-64.so.2");
  const patchelf = (...args: string[]) =>
    execFileSync(
      linker,
      ["--library-path", libraries, join(base, "usr/bin/patchelf"), ...args, destination],
      {
        encoding: "utf8",
      },
    ).trim();

  copyFileSync(process.execPath, destination);
  const ownPath = patchelf("--print-rpath").replaceAll("$ORIGIN", dirname(process.execPath));
  // Unlike a RUNPATH, an RPATH also serves the libraries that Node loads later.
  patchelf("--force-rpath", "--set-rpath", ownPath ? `${libraries}:${ownPath}` : libraries);
  // patchelf 0.18 makes a Node that crashes if this comes first, or in the same call.
  patchelf("--set-interpreter", linker);
  // A copy that does not start must not reach the cache.
  execFileSync(destination, ["--eval", "0"]);
}
