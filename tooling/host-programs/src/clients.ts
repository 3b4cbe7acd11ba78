/** The compilers and runtimes that host programs are built with. `.ci/setup.d/hip.sh` installs them. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { buildLibc, findClang } from "@gpu/toolchain";
import { cached, cacheFolder, runTool } from "@gpu/toolchain/build";

/** These are LLVM 19 bitcode, for every target. */
export const DEVICE_LIBRARIES = "/opt/rocm-device-libs-6.4.3/lib/amdgcn/bitcode";
export const HIP_6_LIBRARIES = "/opt/hip-6.3.3/lib";
export const LLVM_19 = "/usr/lib/llvm-19";

/** A compiler's command line for one GPU. The source comes between the two parts. */
export interface Recipe {
  readonly before: readonly string[];
  readonly after?: readonly string[];
}

export interface Client {
  readonly defaultArch: string;
  recipe(arch: string): Recipe | Promise<Recipe>;
}

/** OpenMP's `printf` on the device comes from LLVM's GPU libc. */
export async function gpuLibcArchive(release: number): Promise<string> {
  return join((await buildLibc(findClang(release), "amdgcn-amd-amdhsa")).lib, "libc.a");
}

export const linkTo = (folder: string) => [`-L${folder}`, `-Wl,-rpath,${folder}`];

const gcc12 = (model: string): Client => ({
  defaultArch: "gfx906",
  recipe: (arch) => ({
    before: [
      "gcc-12",
      "-O2",
      model,
      "-no-pie",
      "-foffload=amdgcn-amdhsa",
      `-foffload-options=-march=${arch}`,
    ],
    after: ["-lm", "-foffload-options=-lm"],
  }),
});

export const CLIENTS = {
  /** It knows gfx90a and gfx1030 to gfx1035. Without `HIP_PLATFORM`, hipcc takes nvcc wherever there is one. */
  "hip-5": {
    defaultArch: "gfx1030",
    recipe: (arch) => ({ before: ["env", "HIP_PLATFORM=amd", "hipcc", "-O2", `--offload-arch=${arch}`] }),
  },
  /** conda-forge's runtime comes without headers, so this has Debian's, which are those of 5.2.3. */
  "hip-6": {
    defaultArch: "gfx1201",
    recipe: (arch) => ({
      before: [
        "clang++-19",
        "-x",
        "hip",
        "-O2",
        `--offload-arch=${arch}`,
        "--rocm-path=/usr",
        "-include",
        programPath("hip-5-headers.h"),
      ],
      after: [`--rocm-device-lib-path=${DEVICE_LIBRARIES}`, ...linkTo(HIP_6_LIBRARIES), "-lamdhip64"],
    }),
  },
  /** It knows no gfx12. */
  "llvm-19": {
    defaultArch: "gfx1030",
    recipe: async (arch) => ({
      before: ["clang-19", "-O2", "-fopenmp", `--offload-arch=${arch}`, "-nogpulib"],
      after: [
        "-lomptarget.devicertl",
        "-Xoffload-linker",
        await gpuLibcArchive(19),
        ...linkTo(`${LLVM_19}/lib`),
      ],
    }),
  },
  "gcc-12": gcc12("-fopenmp"),
  "gcc-12-openacc": gcc12("-fopenacc"),
} satisfies Record<string, Client>;

export interface BuildOptions {
  readonly arch?: string | undefined;
  /** These come last on the command line. */
  readonly flags?: readonly string[] | undefined;
}

/** The path of one of this package's `programs`. */
export function programPath(name: string): string {
  return fileURLToPath(new URL(`../programs/${name}`, import.meta.url));
}

/**
 * Returns the path of a built program, from the cache if its source and command line are unchanged. `source` is a
 * path, or the name of one of this package's `programs`. Headers are not watched.
 */
export async function buildProgram(
  client: keyof typeof CLIENTS | Client,
  source: string,
  { arch, flags = [] }: BuildOptions = {},
): Promise<string> {
  const { defaultArch, recipe }: Client = typeof client === "string" ? CLIENTS[client] : client;
  const path = source.includes("/") ? resolve(source) : programPath(source);
  const { before, after = [] } = await recipe(arch ?? defaultArch);
  const key = createHash("sha256")
    .update(JSON.stringify([before, after, flags]))
    .update(readFileSync(path));
  const name = basename(path, extname(path));
  const folder = cacheFolder("host-programs", `${name}-${key.digest("hex").slice(0, 12)}`);
  await cached(folder, {}, async (scratch) => {
    const [compiler = "", ...args] = [...before, path, ...after, ...flags, "-o", name];
    await runTool(compiler, args, { cwd: scratch });
    return scratch;
  });
  return join(folder, name);
}
