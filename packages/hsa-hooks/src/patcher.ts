import { basename } from "node:path";
import { HookError } from "./errors.ts";
import { HOOKED, type HookAddresses } from "./events.ts";
import { forEachLoadedObject } from "./loaded-objects.ts";
import { readSlot, writeSlot } from "./slots.ts";

/** The path of the HSA runtime that this process has loaded, if it has. */
export function loadedRuntime(): string | undefined {
  const paths: string[] = [];
  forEachLoadedObject([], ({ path }) => {
    if (basename(path).startsWith("libhsa-runtime64.so")) paths.push(path);
  });
  if (paths.length <= 1) return paths[0];
  throw new HookError(
    "SEVERAL_RUNTIMES",
    `this process has loaded ${paths.join(" and ")}, and a hook could call the wrong one; set GPU_HSA_LIBRARY to one`,
  );
}

/** Points every loaded object's imports at the hooks, and back. */
export class Patcher {
  readonly #hooks: Readonly<Record<string, bigint>>;
  /** What each slot held before. Under lazy binding that can be the linker's stub, so the hooks never call it. */
  readonly #originals = new Map<bigint, bigint>();

  constructor(hooks: HookAddresses) {
    this.#hooks = hooks;
  }

  /** Returns the objects that it changed. */
  patch(): string[] {
    const changed = new Set<string>();
    forEachLoadedObject(HOOKED, ({ path, imports }) => {
      for (const entry of imports) {
        const hook = this.#hooks[entry.name];
        const current = readSlot(entry);
        // A weak import that found no runtime stays null.
        if (hook === undefined || current === hook || current === 0n) continue;
        this.#originals.set(entry.slot, current);
        writeSlot(entry, hook, path);
        changed.add(path);
      }
    });
    return [...changed];
  }

  /** Lists the objects afresh, because an object may have been unloaded, or patched again by someone else. */
  restore(): void {
    forEachLoadedObject(HOOKED, ({ path, imports }) => {
      for (const entry of imports) {
        const original = this.#originals.get(entry.slot);
        if (original !== undefined && readSlot(entry) === this.#hooks[entry.name])
          writeSlot(entry, original, path);
      }
    });
    this.#originals.clear();
  }
}
