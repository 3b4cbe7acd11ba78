import type { RunObserver } from "@gpu/loader";

/** Listens to a run, and then tells what it found. */
export interface RunReport {
  readonly observer: RunObserver;
  finish?(): void | Promise<void>;
}
