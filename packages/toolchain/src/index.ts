/// <reference types="node" preserve="true" />
export { clangFor } from "./choose.ts";
export { type Clang, findClang, listClangs, llvmTool } from "./clang.ts";
export { type CompileOptions, compile, isSourceFile } from "./compile.ts";
export { ToolchainError, type ToolchainErrorCode } from "./errors.ts";
export type { TargetOptions } from "./flags.ts";
export { buildLibc, findLibc, type Libc } from "./libc.ts";
export { checkLibcTools } from "./libc-tree.ts";
export type { Progress, TaskOptions } from "./progress.ts";
export type { SourceOptions } from "./source.ts";
export { findCuda, type Triple, tripleOf } from "./target.ts";
