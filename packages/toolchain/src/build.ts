/** The steps below `buildLibc`, with which the repository builds other parts of LLVM. It is not published. */
export { cached, withLock } from "./cache.ts";
export { cacheFolder } from "./cache-folder.ts";
export { downloadSourcePackage } from "./debian.ts";
export { LIBC_REVISION } from "./libc.ts";
export { buildTargets, configureLibc } from "./libc-tree.ts";
export { llvmSource } from "./source.ts";
export { POSIX_FUNCTIONS, STANDARD_FUNCTIONS } from "./standard-library.ts";
export { functionsOf } from "./symbols.ts";
export { runTool } from "./tools.ts";
