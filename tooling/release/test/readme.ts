import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildLibc, findClang } from "@gpu/toolchain";
import { buildProgram } from "@gpu-tooling/host-programs";
import { emulatedEnvironment, prepare, RUNTIMES } from "@gpu-tooling/kfd";
import { buildFakeDriver } from "../../../packages/cuda-ffi/test/fake-driver.ts";
import { ROOT } from "../src/packages.ts";
import type { Project } from "./project.ts";

/** Each block of a README is an example, in `js` or `sh`, or else the `text` that the one before it prints. */
export function examplesOf(folder: string) {
  const markdown = readFileSync(join(folder, "README.md"), "utf8");
  const blocks = [...markdown.matchAll(/^```(\w*)\n(.*?)^```$/gms)];
  return blocks.flatMap(([, language, code], index) => {
    if (language === "text") return [];
    const [, next, output] = blocks[index + 1] ?? [];
    if (!["js", "sh"].includes(language) || next !== "text")
      throw new Error(
        `block ${index + 1} of ${folder}/README.md must be js or sh, and followed by its output`,
      );
    return [{ language, code, output }];
  });
}

const image = (name: string) => `tooling/device-client/images/${name}.hsaco`;
const binary = (name: string) => `packages/codeobject/test/fixtures/${name}`;

/** The files that each README's examples name, and where the repository has them. */
const FILES = {
  "@gpu/check": { "squares.hsaco": "packages/cli/images/squares-gfx1030.hsaco" },
  "@gpu/cli": { hello: image("hello") },
  "@gpu/codeobject": {
    "kernels.hsaco": binary("gfx90a-spilling.hsaco"),
    "shapes.hsaco": binary("inlining-dwarf5.hsaco"),
    "app.fatbin": binary("zstd.fatbin"),
  },
  "@gpu/emulator": { "squares.hsaco": "packages/cli/images/squares-gfx1030.hsaco" },
  "@gpu/hsa-ffi": { "kernels.hsaco": image("kernels") },
  "@gpu/hsa-hooks": { "buffers.c": "tooling/release/test/buffers.c" },
  "@gpu/loader": { hello: image("hello") },
  "@gpu/testing": { hello: image("hello"), "word-count": image("word-count") },
  "@gpu/toolchain": { "hello.c": "examples/01-hello.c" },
};

function withAmdGpu() {
  prepare();
  return emulatedEnvironment("5.2.3", ["gfx1030"]);
}

/** What else they need. Each returns the variables to run them with. */
const MACHINES = {
  "@gpu/cuda-ffi": () => ({ GPU_CUDA_LIBRARY: buildFakeDriver() }),
  "@gpu/hsa-ffi": withAmdGpu,
  async "@gpu/hsa-hooks"(project: Project) {
    await project.run(`cc -shared -fPIC buffers.c ${RUNTIMES["5.2.3"].library} -o libbuffers.so`);
    return withAmdGpu();
  },
  async "@gpu/virtual-hsa"(project: Project) {
    const source = join(ROOT, "tooling/host-programs/programs/vector-add.hip");
    copyFileSync(
      await buildProgram("hip-5", source, { arch: "gfx1030" }),
      join(project.folder, "vector-add"),
    );
  },
  // The other tests build this libc too, and `compile` prefers one that is built.
  "@gpu/toolchain": () => buildLibc(findClang(19), "amdgcn-amd-amdhsa").then(() => ({})),
};

/** Gives the project what the package's examples need, and returns the variables to run them with. */
export async function furnish(project: Project, name: string) {
  for (const [file, source] of Object.entries(FILES[name] ?? {}))
    copyFileSync(join(ROOT, source), join(project.folder, file));
  return { GPU_DEVICE: "emulator", ...(await MACHINES[name]?.(project)) };
}
