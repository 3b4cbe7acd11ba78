// This runs with no ROCm, so there is nothing to hook and nothing to hear.
import assert from "node:assert/strict";
import { HookError, installHooks, type MemoryEvent } from "@gpu/hsa-hooks";

if (process.platform === "linux" && process.arch === "x64") {
  using hooks = installHooks();
  const events: MemoryEvent[] = [];
  using _subscription = hooks.subscribe((event) => events.push(event));
  assert.deepEqual(hooks.refresh(), []);
  hooks.flush();
  assert.deepEqual(events, []);
} else {
  assert.throws(installHooks, (error) => error instanceof HookError && error.code === "UNSUPPORTED_PLATFORM");
}
