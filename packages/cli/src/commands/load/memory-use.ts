import type { MemoryEvent, MemoryType } from "@gpu/loader";

/** Bytes of each type of memory, now and at most. */
export class MemoryUse {
  readonly current: Record<MemoryType, number> = { device: 0, managed: 0, pinned: 0 };
  readonly peak = { ...this.current };

  count({ event, type, size }: MemoryEvent): void {
    this.current[type] += event === "alloc" ? size : -size;
    this.peak[type] = Math.max(this.peak[type], this.current[type]);
  }
}
