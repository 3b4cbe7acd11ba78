/** What the recent tier takes from Debian. To add something, add a bundle. */

export interface Bundle {
  readonly packages: readonly string[];
  /** The upstream version that every package must have, in whichever suite. Without one, sid's are taken. */
  readonly version?: string;
}

/** One release of LLVM, with the libraries that it needs besides those of `base`. */
function llvm(release: number): Bundle {
  const tools = ["clang", "lld", "llvm"].map((name) => `${name}-${release}`);
  const parts = [`libclang-common-${release}-dev`, `libclang-cpp${release}`, `libllvm${release}`];
  return { packages: [...tools, ...parts, "libxml2-16", "libz3-4"] };
}

/** Each is unpacked into `$GPU_RECENT/NAME`. No dependencies are followed, so list them in `base`. */
export const BUNDLES = {
  /** The libraries that the other bundles need, which are newer than a stable system's, and what gives them to Node. */
  base: {
    packages: [
      "libc6",
      "libdrm-amdgpu1",
      "libdrm2",
      "libelf1t64",
      "libgcc-s1",
      "libnuma1",
      "libstdc++6",
      "libzstd1",
      "patchelf",
      "zlib1g",
    ],
  },
  /** Its runtime, libgomp, is that of sid's newest GCC. */
  "gcc-14": {
    packages: [
      "amdgcn-tools-21",
      "cpp-14-x86-64-linux-gnu",
      "gcc-14-offload-amdgcn",
      "gcc-14-x86-64-linux-gnu",
      "libgcc-14-dev",
      "libgomp-plugin-amdgcn1",
      "libgomp1",
    ],
  },
  "hip-headers": { packages: ["libamdhip64-dev"], version: "6.4.3" },
  "llvm-21": llvm(21),
  "llvm-23": llvm(23),
  "rocr-6.4.3": { packages: ["libhsa-runtime64-1"], version: "6.4.3" },
  "rocr-7.2.4": { packages: ["libhsa-runtime64-1"], version: "7.2.4" },
} satisfies Record<string, Bundle>;
