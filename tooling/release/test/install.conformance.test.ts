// The packages as a user gets them: packed, and installed outside the checkout.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { publint } from "publint";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { PACKAGES, ROOT } from "../src/packages.ts";
import { NODES, Project, scratch } from "./project.ts";
import { examplesOf, furnish } from "./readme.ts";
import { pack, serve } from "./registry.ts";

const WITHOUT_NATIVE_CODE = ["@gpu/check", "@gpu/codeobject", "@gpu/emulator", "@gpu/rpc", "@gpu/toolchain"];
const TSC = `"${ROOT}/node_modules/.bin/tsc" --noEmit --module nodenext --target es2023`;
const HELLO = `"${ROOT}/tooling/device-client/images/hello.hsaco"`;
/** The inner command is a client of the HSA library that the outer one provides. */
const HELLO_THROUGH_HSA = `gpu exec gpu --device hsa ${HELLO} HSA`;

const tarballs = pack(join(scratch, "tarballs"));
const registry = await serve(tarballs);
afterAll(registry.close);

async function expectShippedFiles(project) {
  project.write("k.c", "#include <gpu.h>\nGPU_KERNEL void in_c(void) {}");
  project.write("k.cu", "#include <cuda_fp16.h>\n__global__ void in_cuda() {}");
  const build = (file) => `gpu cc --arch gfx1030 --no-libc ${file} -o k && gpu inspect k`;
  const line = `${build("k.c")} && ${build("k.cu")} && cat "$(gpu cc --print-cmake-toolchain)"`;
  expect((await project.run(line)).stdout).toMatch(/in_c\b.*in_cuda.*CMAKE_C_COMPILER/s);
}

describe.each(PACKAGES)("$name", ({ name, folder, entryPoints }) => {
  const { bytes } = tarballs.get(name);
  const project = new Project(name.replace("@gpu/", ""), registry.url);
  const examples = examplesOf(folder);
  let env;
  beforeAll(async () => {
    await project.run(`npm install ${name}`);
    env = await furnish(project, name);
  });

  test("passes publint", async () => {
    const { messages } = await publint({ pack: { tarball: bytes.buffer }, strict: true });
    expect(messages).toEqual([]);
  });

  test("has its licence and its README, and no sources or tests", () => {
    const own = project.installed().filter((path) => path.startsWith(`${name}/`));
    expect(own).toEqual(expect.arrayContaining([`${name}/LICENSE`, `${name}/README.md`]));
    expect(own.filter((path) => /(?<!\.d)\.ts$|\.test\./.test(path))).toEqual([]);
  });

  test("brings native code only if it calls a driver", () => {
    const isNative = project.installed().some((path) => /\.(node|so)$|binding\.gyp$/.test(path));
    expect(isNative).toBe(!WITHOUT_NATIVE_CODE.includes(name));
  });

  if (entryPoints.size > 0) {
    const imports = [...entryPoints.keys()].map((entry, i) => `export * as entry${i} from "${entry}";\n`);

    test("passes attw, as a package of ES modules", async () => {
      const { types, problems } = await checkPackage(createPackageFromTarballData(bytes));
      expect(types).toEqual({ kind: "included" });
      const isForRequire = ({ resolutionKind }) => ["node10", "node16-cjs"].includes(resolutionKind);
      expect(problems.filter((problem) => !isForRequire(problem))).toEqual([]);
    });

    test("has types that need nothing else", async () => {
      project.write("imports.ts", imports.join(""));
      expect(await project.run(`${TSC} --strict --lib es2023 imports.ts`)).toEqual({
        stdout: "",
        stderr: "",
      });
    });

    test.each(NODES)("imports quietly on Node %i", async (node) => {
      project.write("imports.js", `${imports.join("")}console.log(parseInt(process.versions.node));`);
      expect(await project.run("node imports.js", { node })).toEqual({ stdout: `${node}\n`, stderr: "" });
    });
  }

  test.each(NODES)("does what its README shows, on Node %i", async (node) => {
    expect(examples).not.toEqual([]);
    for (const { language, code, output } of examples) {
      if (language === "js") project.write("example.js", code);
      const printed = await project.run(language === "js" ? "node example.js" : code, { node, env });
      expect(printed).toEqual({ stdout: output, stderr: "" });
    }
  });

  test.each(examples.filter(({ language }) => language === "js"))("types example %$", async ({ code }) => {
    project.write("typed.js", code);
    const nodeTypes = `--typeRoots "${ROOT}/node_modules/@types" --types node`;
    const checked = await project.run(`${TSC} --checkJs --strict false --skipLibCheck ${nodeTypes} typed.js`);
    expect(checked).toEqual({ stdout: "", stderr: "" });
  });

  if (name === "@gpu/cli") {
    test("finds its headers and its toolchain file", () => expectShippedFiles(project));

    test.each(NODES)("runs an HSA client with no C compiler, on Node %i", async (node) => {
      const hello = await project.run(HELLO_THROUGH_HSA, { node, env: { CC: "false" } });
      expect(hello).toEqual({ stdout: "Hello, HSA, from thread 0 of block 0\n", stderr: "" });
    });

    test("has the licence of each library in its bundle", () => {
      const notices = readFileSync(join(project.folder, "node_modules", name, "dist/NOTICES.txt"), "utf8");
      const { dependencies } = tarballs.get("@gpu/codeobject").manifest;
      for (const library of Object.keys(dependencies))
        expect(notices).toMatch(new RegExp(`^${library} \\d[^=]*Copyright`, "m"));
    });
  }
});

describe("with nothing installed", () => {
  const project = new Project("npx", registry.url);

  test.each(NODES)("npx runs a program and the demo on Node %i", async (node) => {
    const hello = await project.run(`npx --yes @gpu/cli load --device emulator ${HELLO} npx`, { node });
    expect(hello.stdout).toBe("Hello, npx, from thread 0 of block 0\n");
    const demo = await project.run("npx --yes @gpu/cli demo", { node });
    expect(demo).toEqual({ stdout: expect.stringContaining("@".repeat(55)), stderr: "" });
  });
});

test("the repository's last commit installs from git, as a gpu command that finds its drivers", async () => {
  const project = new Project("git", registry.url);
  await project.run(`npm install "git+file://${ROOT}"`);
  expect(project.installed()).not.toContain("@gpu");
  for (const node of NODES) {
    const hello = await project.run(`gpu --device emulator ${HELLO} git`, { node });
    expect(hello).toEqual({ stdout: "Hello, git, from thread 0 of block 0\n", stderr: "" });
  }
  expect((await project.run(HELLO_THROUGH_HSA)).stdout).toBe("Hello, HSA, from thread 0 of block 0\n");
  await expectShippedFiles(project);
  const env = await furnish(project, "@gpu/cuda-ffi");
  expect((await project.run("gpu devices && gpu demo", { env })).stdout).toMatch(/Fake GPU.*@{55}/s);
});
