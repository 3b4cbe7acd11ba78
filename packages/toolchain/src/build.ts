// `@gpu/toolchain/build`: the steps below `buildLibc`, for building other parts of LLVM's source.

export { cached, withLock } from "./cache.ts";
export { buildTargets, configureLibc, type TargetsOptions, type TreeOptions } from "./libc-tree.ts";
export { llvmSource } from "./source.ts";
export { runTool, type ToolOptions } from "./tools.ts";
