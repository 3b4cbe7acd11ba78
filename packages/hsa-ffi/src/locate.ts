/** Where ROCm's installers put the runtime. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const SONAME = "libhsa-runtime64.so.1";

/** Lists what to try loading, best first. `GPU_HSA_LIBRARY` is obeyed or fails: it has no fallback. */
export function libraryCandidates(env: NodeJS.ProcessEnv, opt = "/opt"): string[] {
  if (env.GPU_HSA_LIBRARY) return [env.GPU_HSA_LIBRARY];
  const roots = [...(env.ROCM_PATH ? [env.ROCM_PATH] : []), join(opt, "rocm"), ...newestFirst(opt, "rocm")];
  const paths = roots
    .flatMap(installsIn)
    .flatMap((install) => [join(install, "lib", SONAME), join(install, "lib64", SONAME)]);
  return [...new Set(paths.filter((path) => existsSync(path))), SONAME];
}

/** From ROCm 7.14 each release is a folder such as `core-10.0`, so the root's own `lib` may be an older release's. */
function installsIn(root: string): string[] {
  return [join(root, "core"), ...newestFirst(root, "core"), root];
}

/** Lists the folders in `parent` that are named `prefix-VERSION`. */
function newestFirst(parent: string, prefix: string): string[] {
  try {
    return readdirSync(parent)
      .filter((name) => new RegExp(`^${prefix}-\\d`).test(name))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => join(parent, name));
  } catch {
    return [];
  }
}
