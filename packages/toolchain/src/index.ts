/// <reference types="node" preserve="true" />
export { clangFor } from "./choose.ts";
export { type Clang, findClang, listClangs, llvmTool } from "./clang.ts";
export { type CompileOptions, isSourceFile } from "./compile.ts";
export { ToolchainError, type ToolchainErrorCode } from "./errors.ts";
export type { TargetOptions } from "./flags.ts";
export { compile } from "./languages/build.ts";
export type { BuildOptions } from "./languages/frontend.ts";
export {
  compileImage,
  type ImageInput,
  type ImageOptions,
  languageOfInputs,
  type SourceText,
} from "./languages/image.ts";
export {
  isHostLanguage,
  LANGUAGES,
  type Language,
  languageOfFile,
  type SourceLanguage,
} from "./languages/language.ts";
export { type Recognized, recognize } from "./languages/recognize.ts";
export { findSupport, type LanguageSupport } from "./languages/support.ts";
export { buildLibc, findLibc, type Libc, type LibcOptions } from "./libc.ts";
export { checkLibcTools } from "./libc-tree.ts";
export type { Progress, TaskOptions } from "./progress.ts";
export type { SourceOptions } from "./source.ts";
export { findCuda, type Triple, tripleOf } from "./target.ts";
