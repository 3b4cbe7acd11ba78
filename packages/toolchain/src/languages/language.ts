import { extname } from "node:path";
import { isSourceFile } from "../compile.ts";

/** What a program is written in. `openmp` is C or C++ with `target` regions, which run on the GPU. */
export const LANGUAGES = ["c", "c++", "opencl", "hip", "cuda", "openmp"] as const;

/** One of `LANGUAGES`. */
export type Language = (typeof LANGUAGES)[number];

/** The languages that a file's name can tell, with the usual ending of each. */
export const ENDINGS = { c: ".c", "c++": ".cpp", opencl: ".cl", hip: ".hip", cuda: ".cu" } as const;

/** A language that a file's name can tell. */
export type SourceLanguage = keyof typeof ENDINGS;

/** The language that the ending of a file's name stands for, if it is a source file. */
export function languageOfFile(path: string): SourceLanguage | undefined {
  const ending = extname(path);
  const usual = (Object.keys(ENDINGS) as SourceLanguage[]).find((language) => ENDINGS[language] === ending);
  return usual ?? (isSourceFile(path) ? "c++" : undefined);
}

/** Whether the `main` of a program in this language runs on the host, and launches kernels from there. */
export function isHostLanguage(language: Language): boolean {
  return language === "hip" || language === "cuda" || language === "openmp";
}
