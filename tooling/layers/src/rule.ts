import { posix } from "node:path";

const LAYER_0 = ["codeobject", "cuda-ffi", "hsa-ffi", "rpc", "toolchain"];
const LAYER_1 = ["emulator", "hsa-hooks"];

/** The packages of ours that each may import. Above the loader, none reaches past it to a driver or the emulator. */
const ALLOWED: Readonly<Record<string, readonly string[]>> = {
  ...Object.fromEntries(LAYER_0.map((name) => [name, []])),
  emulator: ["codeobject"],
  "hsa-hooks": ["hsa-ffi"],
  check: ["codeobject", "emulator"],
  loader: [...LAYER_0, ...LAYER_1, "check"],
  "virtual-hsa": ["codeobject", "rpc", "toolchain", "emulator", "check"],
  testing: ["virtual-hsa", "loader", "check", "codeobject", "rpc"],
  cli: ["codeobject", "rpc", "toolchain", "check", "loader", "virtual-hsa", "testing"],
};

const NATIVE = ["cuda-ffi", "hsa-ffi", "hsa-hooks", "virtual-hsa"];
/** Within the loader, each of these belongs to one back end's folder. */
const BACK_ENDS: Readonly<Record<string, string>> = {
  "cuda-ffi": "cuda",
  "hsa-ffi": "hsa",
  emulator: "emulator",
  "@gpu/check": "emulator",
};

/** Every specifier in an import, an export, or a call to `import` or `require`. */
export function specifiersOf(source: string): string[] {
  const pattern =
    /(?:^(?:import|export|\})[^"\n]*\bfrom |^import |\b(?:import|require)\(\s*|\.url\)\()"([^"]+)"/gm;
  return [...source.matchAll(pattern)].map(([, specifier]) => specifier as string);
}

/**
 * What is wrong with an import, if anything. `file` is a path from `packages/`, and `entryPoints` has every
 * specifier that our packages export.
 */
export function violation(
  file: string,
  specifier: string,
  entryPoints: ReadonlySet<string>,
): string | undefined {
  const [owner = ""] = file.split("/");
  const allowed = ALLOWED[owner];
  if (!allowed) return "its package has no layer yet";

  if (specifier.startsWith(".")) {
    const target = posix.join(posix.dirname(file), specifier);
    if (!target.startsWith(`${owner}/`)) return "it reaches outside its package";
    const folder = /^loader\/src\/backends\/[^/]+\//.exec(target)?.[0];
    const isEntry = file === "loader/src/backends/registry.ts" && target.endsWith("/entry.ts");
    return !folder || isEntry || file.startsWith(folder)
      ? undefined
      : "only the registry knows the back ends";
  }
  if (specifier.startsWith("@gpu-tooling/")) return "tooling is never shipped";
  if (specifier === "koffi" && !NATIVE.includes(owner)) return "only the bindings use native code";
  if (specifier.startsWith("node:") && owner === "codeobject") return "codeobject must run in a browser";

  const name = /^@gpu\/([^/]+)/.exec(specifier)?.[1];
  if (name === undefined) return undefined;
  if (!allowed.includes(name)) return `${owner} may not import ${name}`;
  if (!entryPoints.has(specifier)) return "that is no public entry point";
  const folder = owner === "loader" ? (BACK_ENDS[specifier] ?? BACK_ENDS[name]) : undefined;
  return folder && !file.startsWith(`loader/src/backends/${folder}/`)
    ? `only the ${folder} back end may import that`
    : undefined;
}
