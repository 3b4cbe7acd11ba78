import { chmod } from "node:fs/promises";
import { join } from "node:path";
import { type ClientOptions, compileOnClient, dialects, repository } from "./client.ts";

interface Recipe extends Partial<ClientOptions> {
  readonly source: string;
  readonly flags?: readonly string[];
  /** Where it is committed, if not in `images/`. */
  readonly path?: string;
}

const program = (name: string) => `tooling/device-client/programs/${name}.c`;

const recipes: Readonly<Record<string, Recipe>> = {
  hello: { source: "examples/01-hello.c" },
  "word-count": { source: "examples/02-word-count.c" },
  mandelbrot: { source: "examples/03-mandelbrot.c", path: "packages/cli/images/mandelbrot.hsaco" },
  empty: { source: program("empty") },
  endings: { source: program("endings"), flags: ["-gline-tables-only"] },
  ...Object.fromEntries(dialects.map((dialect) => [`tour-${dialect}`, { source: program("tour"), dialect }])),
  "tour-wave64": { source: program("tour"), waveSize: 64 },
};

export const imageNames = Object.keys(recipes);

function recipeOf(name: string): Recipe {
  const recipe = recipes[name];
  if (!recipe) throw new Error(`There is no image called ${name}. There are ${imageNames.join(", ")}.`);
  return recipe;
}

/** The path of a committed image. They are for gfx1030, and in dialect 22 unless named after another. */
export function imagePath(name: string): string {
  return join(repository, recipeOf(name).path ?? `tooling/device-client/images/${name}.hsaco`);
}

export async function buildImage(name: string, output: string, arch = "gfx1030"): Promise<void> {
  const { source, flags = [], dialect = 22, waveSize } = recipeOf(name);
  await compileOnClient([source, "-Werror", ...flags, "-o", output], { arch, dialect, waveSize });
  await chmod(output, 0o644);
}
