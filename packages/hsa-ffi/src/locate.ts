import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const SONAME = "libhsa-runtime64.so.1";

/** What to try loading, best first. `GPU_HSA_LIBRARY` is obeyed or fails: it has no fallback. */
export function libraryCandidates(env: NodeJS.ProcessEnv, opt = "/opt"): string[] {
  if (env.GPU_HSA_LIBRARY) return [env.GPU_HSA_LIBRARY];
  const roots = [...(env.ROCM_PATH ? [env.ROCM_PATH] : []), join(opt, "rocm"), ...versionedRoots(opt)];
  const paths = roots.flatMap((root) => [join(root, "lib", SONAME), join(root, "lib64", SONAME)]);
  return [...paths.filter((path) => existsSync(path)), SONAME];
}

/** Folders such as `rocm-6.3.3`, the newest first. */
function versionedRoots(opt: string): string[] {
  const names = existsSync(opt) ? readdirSync(opt).filter((name) => /^rocm-\d/.test(name)) : [];
  return names.sort((a, b) => b.localeCompare(a, "en", { numeric: true })).map((name) => join(opt, name));
}
