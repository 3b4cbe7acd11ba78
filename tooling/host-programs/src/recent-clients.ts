/** The clients that need packages from Debian's moving suites, or that cannot be installed beside the others. */

import { realpathSync } from "node:fs";
import { copyFile, cp, readdir, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { cached, cacheFolder, runTool } from "@gpu/toolchain/build";
import {
  type Client,
  DEVICE_LIBRARIES,
  gpuLibcArchive,
  HIP_6_LIBRARIES,
  LLVM_19,
  linkTo,
} from "./clients.ts";
import { unpackLlvm } from "./sources.ts";

const MULTIARCH = "usr/lib/x86_64-linux-gnu";

/** One of the bundles of `tooling/recent`. Its real path changes with its contents, as a cache's key must. */
function bundle(name: string): string {
  const root = process.env.GPU_RECENT;
  if (!root) throw new Error("GPU_RECENT is not set. Run this through npm run test:recent");
  return realpathSync(join(root, name));
}

const sidLibraries = () => join(bundle("base"), MULTIARCH);
const sidLinker = () => join(sidLibraries(), "ld-linux-x86-64.so.2");

async function filesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}

/** LLVM 22's packages replace 19's, so they are only unpacked. Debian ships no device runtime, so that is compiled. */
function llvm22(): Promise<string> {
  return cached(cacheFolder("host-clients", "llvm-22"), {}, async (scratch) => {
    await runTool("apt-get", ["download", "liboffload-22", "liboffload-22-dev", "libomp-22-dev"], {
      cwd: scratch,
    });
    const root = join(scratch, "root");
    for (const file of await readdir(scratch))
      await runTool("dpkg-deb", ["--extract", join(scratch, file), root]);

    // The host's half of OpenMP is the same library in every release, and is installed already.
    await symlink(`/${MULTIARCH}/libomp.so.5`, join(root, MULTIARCH, "libomp.so.5"));

    const headers = ["openmp/device/include", "libc", "offload/include", "llvm/include"];
    const source = await unpackLlvm(22, ["openmp/device/src", ...headers], scratch);
    const flags = [
      ...[
        "--target=amdgcn-amd-amdhsa",
        "-std=c++17",
        "-O2",
        "-flto",
        "-w",
        "-fvisibility=hidden",
        "-nogpulib",
      ],
      ...[
        "-nostdlibinc",
        "-fno-rtti",
        "-fno-exceptions",
        "-fconvergent-functions",
        "-mllvm",
        "-vectorize-slp=false",
      ],
      ...["-Xclang", "-mcode-object-version=none", "-DOMPTARGET_HAS_LIBC", "-DSHARED_SCRATCHPAD_SIZE=512"],
      ...headers.map((folder) => `-I${join(source, folder)}`),
    ];
    const files = (await filesIn(join(source, "openmp/device/src"))).filter((file) => file.endsWith(".cpp"));
    await runTool("clang++-22", [...flags, "-c", ...files], { cwd: scratch });
    const objects = (await readdir(scratch)).filter((file) => file.endsWith(".o"));
    await runTool("llvm-link-22", [...objects, "-o", "runtime.bc"], { cwd: scratch });
    await runTool("llvm-ar-22", ["rcs", join(root, "libompdevice.a"), "runtime.bc"], { cwd: scratch });
    return root;
  });
}

/** GCC 14 needs sid's glibc, and so does the host's linker, which loads GCC's plug-in. Copies of both are linked to that. */
function gcc14(): Promise<string> {
  const original = bundle("gcc-14");
  return cached(`${original}-relinked`, {}, async (scratch) => {
    const root = join(scratch, "usr");
    await cp(join(original, "usr"), root, { recursive: true, verbatimSymlinks: true });
    // Its assembler and linker for the GPU are links into LLVM 21, for which 19 serves.
    await symlink(LLVM_19, join(root, "lib/llvm-21"));
    await copyFile("/usr/bin/ld.bfd", join(root, "libexec/gcc/x86_64-linux-gnu/14/ld"));
    const drivers = (await filesIn(join(root, "bin"))).filter((file) => file.endsWith("gcc-14"));
    const helpers = (await filesIn(join(root, "libexec"))).filter((file) => !file.endsWith(".so"));
    const patchelf = ["--library-path", sidLibraries(), join(bundle("base"), "usr/bin/patchelf")];
    for (const file of [...drivers, ...helpers]) {
      // patchelf 0.18 damages cc1 if these are one call, or come in the other order.
      await runTool(sidLinker(), [
        ...patchelf,
        "--force-rpath",
        "--set-rpath",
        `${sidLibraries()}:/${MULTIARCH}`,
        file,
      ]);
      await runTool(sidLinker(), [...patchelf, "--set-interpreter", sidLinker(), file]);
    }
    return root;
  });
}

const gcc14With = (model: string): Client => ({
  defaultArch: "gfx1030",
  async recipe(arch) {
    const root = await gcc14();
    const compiler = ["env", `PATH=${root}/bin:/usr/bin:/bin`, "x86_64-linux-gnu-gcc-14"];
    const libraries = `${sidLibraries()}:${root}/lib/x86_64-linux-gnu`;
    const libgcc = dirname(await runTool("gcc", ["-print-libgcc-file-name"]));
    return {
      before: [
        ...compiler,
        "-O2",
        model,
        "-no-pie",
        "-foffload=amdgcn-amdhsa",
        `-foffload-options=-march=${arch}`,
      ],
      after: [
        `-Wl,--dynamic-linker=${sidLinker()},--disable-new-dtags,-rpath,${libraries},--allow-shlib-undefined`,
        `-L${libgcc}`,
      ],
    };
  },
});

export const RECENT_CLIENTS = {
  /** HIP 6.3.3 with headers of its own major release. */
  "hip-6": {
    defaultArch: "gfx1201",
    recipe(arch) {
      const rocm = join(bundle("hip-headers"), "usr");
      return {
        before: [
          "clang++-19",
          "-x",
          "hip",
          "-O2",
          `--offload-arch=${arch}`,
          `--rocm-path=${rocm}`,
          `-isystem${rocm}/include`,
        ],
        after: [`--rocm-device-lib-path=${DEVICE_LIBRARIES}`, ...linkTo(HIP_6_LIBRARIES), "-lamdhip64"],
      };
    },
  },
  "llvm-22": {
    defaultArch: "gfx1201",
    async recipe(arch) {
      const root = await llvm22();
      const lib = join(root, "usr/lib/llvm-22/lib");
      const archives = [join(root, "libompdevice.a"), await gpuLibcArchive(22)];
      return {
        before: [
          "clang-22",
          "-O2",
          "-fopenmp",
          `--offload-arch=${arch}`,
          "-nogpulib",
          `-isystem${lib}/clang/22/include`,
        ],
        after: [
          ...archives.flatMap((archive) => ["-Xoffload-linker", archive]),
          ...linkTo(lib),
          ...linkTo(join(root, MULTIARCH)),
        ],
      };
    },
  },
  "gcc-14": gcc14With("-fopenmp"),
  "gcc-14-openacc": gcc14With("-fopenacc"),
} satisfies Record<string, Client>;
