import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { resolve } from "node:path";
import { FileError, systemProblem } from "./report.ts";
import { abortOnSignals } from "./signals.ts";

/** A temporary folder. It is removed when it is disposed of, and when a signal ends the command. */
export class ScratchFolder implements Disposable {
  readonly path: string;
  /** Whatever works in the folder must stop when this aborts. */
  readonly signal = abortOnSignals();

  constructor(prefix: string) {
    try {
      this.path = mkdtempSync(resolve(tmpdir(), prefix));
    } catch (error) {
      throw new FileError(tmpdir(), `${systemProblem(error)}; set TMPDIR to a folder that can be written`);
    }
    process.on("exit", this[Symbol.dispose]);
  }

  /** An interrupted clang leaves its own temporary files behind. With these variables they go with this folder. */
  get env(): Record<string, string> {
    return { TMPDIR: this.path };
  }

  readonly [Symbol.dispose] = (): void => {
    process.off("exit", this[Symbol.dispose]);
    rmSync(this.path, { recursive: true, force: true, maxRetries: 5 });
  };
}
