import { fileURLToPath } from "node:url";

/** The `gpu` command of this checkout. */
export const GPU = [
  process.execPath,
  fileURLToPath(new URL("../../../packages/cli/dist/gpu.js", import.meta.url)),
] as const;

/** What came of one test. */
export interface Verdict {
  readonly name: string;
  /** `skipped` is the suite's own word that the test does not apply to this GPU or compiler. */
  readonly result: "passed" | "failed" | "known failure" | "skipped";
  readonly output: string;
}

export interface SuiteOptions {
  readonly arch?: string | undefined;
  /** Only the tests whose paths match are run. */
  readonly only?: RegExp | undefined;
  /** Of those, only every so many. */
  readonly every?: number | undefined;
  /** How many tests run at once. The default is one. */
  readonly jobs?: number | undefined;
}

export function select(names: readonly string[], { only, every = 1 }: SuiteOptions): string[] {
  return names
    .filter((name) => only?.test(name) ?? true)
    .sort()
    .filter((_, index) => index % every === 0);
}
