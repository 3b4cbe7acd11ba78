import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Builds driver.c in a new temporary folder, and returns the library's path. */
export function buildFakeDriver() {
  const library = join(mkdtempSync(join(tmpdir(), "gpu-cuda-")), "libcuda.so");
  const include = join(process.env.CUDA_PATH ?? "/usr/local/cuda", "include");
  const source = fileURLToPath(new URL("driver.c", import.meta.url));
  execFileSync("cc", ["-shared", "-fPIC", "-Wall", "-Werror", "-I", include, source, "-o", library]);
  return library;
}
