import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { compile, findClang } from "@gpu/toolchain";
import { buildCalls } from "./calls.ts";
import { type ClientOptions, compileOnClient, dialects, repository } from "./client.ts";

interface Recipe {
  readonly folder: string;
  /** Whether it can be built for any GPU. */
  readonly portable: boolean;
  build(output: string, arch: string): Promise<unknown>;
}

const testImages = "tooling/device-client/images";
const shippedImages = "packages/cli/images";
const doctorTargets = [
  "gfx908",
  "gfx90a",
  "gfx942",
  "gfx1030",
  "gfx1100",
  "gfx1101",
  "gfx1102",
  "gfx1200",
  "gfx1201",
];

const program = (name: string) => `tooling/device-client/programs/${name}.c`;

function onClient(args: readonly string[], options: Partial<ClientOptions> = {}): Recipe {
  return {
    folder: testImages,
    portable: !options.waveSize,
    build: (output, arch) =>
      compileOnClient([...args, "-Werror", "-o", output], { arch, dialect: 22, ...options }),
  };
}

function withoutLibc(name: string, flags: readonly string[] = []): Recipe {
  const options = (arch: string) => ({ arch, clang: findClang(19), libc: false, cwd: repository });
  return {
    folder: testImages,
    portable: true,
    build: (output, arch) => compile([program(name), ...flags, "-o", output], options(arch)),
  };
}

function squaresFor(arch: string): Recipe {
  const options = () => ({ arch, clang: findClang(19), libc: false, cwd: repository });
  return {
    folder: shippedImages,
    portable: false,
    build: (output) => compile([program("squares"), "-o", output], options()),
  };
}

/** The race check depends on how each generation spells its atomics and fences. */
function racesFor(arch: string): Recipe {
  const args = [program("races"), "-gline-tables-only", "-ffile-compilation-dir=.", "-Wall", "-Werror"];
  const options = () => ({ arch, clang: findClang(19), libc: false, cwd: repository });
  return {
    folder: testImages,
    portable: false,
    build: (output) => compile([...args, "-o", output], options()),
  };
}

const LINES = ["-gline-tables-only", "-ffile-compilation-dir=."];

const recipes: Readonly<Record<string, Recipe>> = {
  hello: onClient(["examples/01-hello.c"]),
  "word-count": onClient(["examples/02-word-count.c"]),
  mandelbrot: { ...onClient(["examples/03-mandelbrot.c"]), folder: shippedImages },
  "missing-barrier": {
    ...onClient([
      "examples/09-missing-barrier.c",
      "-gline-tables-only",
      "-mllvm",
      "-force-attribute=main:noinline",
    ]),
    folder: shippedImages,
  },
  kernels: withoutLibc("kernels"),
  overloads: withoutLibc("overloads"),
  unwritten: withoutLibc("unwritten", LINES),
  branches: withoutLibc("branches", [...LINES, "-O0"]),
  "prints-unwritten": onClient([program("prints-unwritten")], { dialect: 19 }),
  calls: { folder: testImages, portable: true, build: buildCalls },
  leaky: onClient([program("leaky")], { dialect: 19 }),
  frees: onClient([program("frees")], { dialect: 19 }),
  overruns: onClient([program("overruns"), "-gline-tables-only"], { dialect: 19 }),
  // These flags keep the allocator's functions whole, as LLVM's libc has them when this project builds it.
  "overruns-exported": onClient([program("overruns"), "-gline-tables-only", "-Wl,-umalloc,-ucalloc,-ufree"], {
    dialect: 22,
  }),
  slabs: withoutLibc("slabs"),
  abuse: onClient([program("abuse")]),
  garbage: onClient([program("garbage")]),
  header: onClient([program("header")]),
  empty: onClient([program("empty")]),
  endings: onClient([program("endings"), "-gline-tables-only"]),
  ...Object.fromEntries(
    dialects.map((dialect) => [`tour-${dialect}`, onClient([program("tour")], { dialect })]),
  ),
  "tour-wave64": onClient([program("tour")], { waveSize: 64 }),
  ...Object.fromEntries(["gfx942", "gfx1030", "gfx1201"].map((arch) => [`races-${arch}`, racesFor(arch)])),
  ...Object.fromEntries(doctorTargets.map((arch) => [`squares-${arch}`, squaresFor(arch)])),
};

export const imageNames = Object.keys(recipes);
export const portableImageNames = imageNames.filter((name) => recipes[name]?.portable);

function recipeOf(name: string): Recipe {
  const recipe = recipes[name];
  if (!recipe) throw new Error(`There is no image called ${name}. There are ${imageNames.join(", ")}.`);
  return recipe;
}

/** The path of a committed image. They are for gfx1030 and in dialect 22, unless their names say otherwise. */
export function imagePath(name: string): string {
  return join(repository, recipeOf(name).folder, `${name}.hsaco`);
}

export async function buildImage(name: string, output: string, arch = "gfx1030"): Promise<void> {
  await recipeOf(name).build(output, arch);
  await chmod(output, 0o644);
}
