// Compiles sources to an image in memory.
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { clangFor } from "../choose.ts";
import { ToolchainError } from "../errors.ts";
import { compile } from "./build.ts";
import type { BuildOptions } from "./frontend.ts";
import { cacheImage, readCachedImage } from "./image-cache.ts";
import { imageKey } from "./image-key.ts";
import { ENDINGS, languageOfFile, type SourceLanguage } from "./language.ts";

/** Source code that is in no file. Its `#include "..."` lines are resolved from `cwd`. */
export interface SourceText {
  readonly code: string;
  /** The default is what `name` ends in, or else C. */
  readonly language?: SourceLanguage | undefined;
  /** What messages and backtraces call it. The default is `kernel.c`, or the like for its language. */
  readonly name?: string | undefined;
}

/** A source file's path or URL, or source code. */
export type ImageInput = string | URL | SourceText;

/** The options of `compileImage`. */
export interface ImageOptions extends Omit<BuildOptions, "kernels" | "stdio"> {
  /** Flags for clang. They win over the defaults, `-O2 -g`. */
  readonly flags?: readonly string[] | undefined;
}

const CLANG_NAMES = { c: "c", "c++": "c++", opencl: "cl", hip: "hip", cuda: "cuda" } as const;

const refuse = (message: string) => new ToolchainError("BAD_ARGUMENT", message);

const languageOfText = (text: SourceText) => text.language ?? languageOfFile(text.name ?? "") ?? "c";

/** The language that decides how these sources are built: OpenCL, HIP or CUDA if one of them is, and else C. */
export function languageOfInputs(input: ImageInput | readonly ImageInput[]): SourceLanguage {
  const languages = [input]
    .flat()
    .map((each) =>
      typeof each === "string" || each instanceof URL
        ? languageOfFile(String(each))
        : languageOfText(Object(each)),
    );
  return languages.find((language) => language && language !== "c" && language !== "c++") ?? "c";
}

function checkCall(inputs: readonly unknown[], options: ImageOptions): void {
  const isInput = (input: unknown) =>
    typeof input === "string" || input instanceof URL || typeof Object(input).code === "string";
  if (inputs.length === 0 || !inputs.every(isInput))
    throw refuse(
      'compileImage takes the path of a source file, or source code as in { code: "...", language: "c" }.',
    );
  if (typeof Object(options).arch !== "string")
    throw refuse(
      'compileImage needs the GPU to compile for, as in compileImage(source, { arch: "gfx1030" }).',
    );
  const { flags = [] } = options;
  if (!Array.isArray(flags) || !flags.every((flag) => typeof flag === "string"))
    throw refuse('flags is a list of strings, such as ["-DN=4", "-O3"].');
}

function fileArgument(file: string | URL, cwd: string): string {
  const path = file instanceof URL || file.startsWith("file://") ? fileURLToPath(file) : file;
  if (languageOfFile(path)) return resolve(cwd, path);
  if (/[{;\n]/.test(path))
    throw refuse("A string is taken for a file's path. Pass source code as { code: source }.");
  throw refuse(
    `${path} is not a source file: its name ends in none of ${Object.values(ENDINGS).join(", ")}.`,
  );
}

/** Writes the text to a file in `folder`, and returns clang's arguments for it. */
async function textArguments(text: SourceText, folder: string): Promise<string[]> {
  const { code } = text;
  const language = languageOfText(text);
  if (!Object.hasOwn(ENDINGS, language))
    throw refuse(
      `${JSON.stringify(language)} is not a language of kernels: choose from ${Object.keys(ENDINGS).join(", ")}.`,
    );
  const name = basename(text.name ?? "") || "kernel";
  const path = join(folder, text.name ? name : `${name}${ENDINGS[language]}`);
  await mkdir(folder);
  await writeFile(path, code);
  const source = languageOfFile(path) === language ? [path] : [`-x${CLANG_NAMES[language]}`, path, "-xnone"];
  return [`-ffile-prefix-map=${folder}/=`, ...source];
}

async function compileIn(
  scratch: string,
  inputs: readonly ImageInput[],
  given: ImageOptions,
): Promise<Uint8Array> {
  const { arch, clang = clangFor(arch), cwd = ".", flags = [] } = given;
  const options: BuildOptions = {
    ...given,
    clang,
    kernels: true,
    stdio: undefined,
    env: { ...given.env, TMPDIR: scratch },
  };
  const args = ["-g", "-iquote", resolve(cwd)];
  for (const [index, input] of inputs.entries()) {
    const isFile = typeof input === "string" || input instanceof URL;
    args.push(
      ...(isFile ? [fileArgument(input, cwd)] : await textArguments(input, join(scratch, `${index}`))),
    );
  }
  args.push(...flags);

  // A source that cannot be preprocessed has no key. Compiling it then says why, without the noise of -v.
  const currentKey = () =>
    imageKey(args, options, scratch).catch((error: unknown) => {
      if (error instanceof ToolchainError && error.code === "TOOL_FAILED") return undefined;
      throw error;
    });
  const key = await currentKey();
  const cached = key && (await readCachedImage(key));
  if (cached) return cached;

  const output = join(scratch, "image");
  await compile([...args, "-o", output], options);
  const image = await readFile(output);
  // A file that was saved during the compilation must not leave its image under the old key.
  if (key && key === (await currentKey())) await cacheImage(key, image);
  return image;
}

/**
 * Compiles source files or source code, and returns the image, which `run` and `loadKernels` of `@gpu/loader` take.
 * C and C++ give a program or kernels, and need no `main`. OpenCL, HIP and CUDA give their kernels, without host code.
 * The image is cached, and is made again when a source, a header, a library, a flag or the compiler changes.
 */
export async function compileImage(
  input: ImageInput | readonly ImageInput[],
  options: ImageOptions,
): Promise<Uint8Array> {
  const inputs = [input].flat();
  checkCall(inputs, options);
  const scratch = await mkdtemp(resolve(tmpdir(), "gpu-image-"));
  try {
    return await compileIn(scratch, inputs, options);
  } catch (error) {
    // The temporary folder is gone by the time that anyone reads the message.
    if (!(error instanceof ToolchainError)) throw error;
    const message = error.message.replaceAll(`${scratch}/`, "\0").replace(/\0(\d+\/)?/g, "");
    throw new ToolchainError(error.code, message, { cause: error.cause });
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
