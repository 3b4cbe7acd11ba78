/// <reference lib="esnext.disposable" preserve="true" />
export { HookError, type HookErrorCode } from "./errors.ts";
export type { MemoryEvent } from "./events.ts";
export { type Hooks, installHooks, type MemoryListener } from "./hooks.ts";
