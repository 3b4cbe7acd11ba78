import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FileError, systemProblem } from "./report.ts";
import { abortOnSignals } from "./signals.ts";

/** A temporary folder. It is removed when it is disposed of, and when a signal ends the command. */
export class ScratchFolder implements Disposable {
  readonly path: string;
  /** Whatever works in the folder must stop when this aborts. */
  readonly signal = abortOnSignals();

  constructor(prefix: string) {
    try {
      this.path = mkdtempSync(join(tmpdir(), prefix));
    } catch (error) {
      throw new FileError(tmpdir(), `${systemProblem(error)}; set TMPDIR to a folder that can be written`);
    }
    process.on("exit", this[Symbol.dispose]);
  }

  readonly [Symbol.dispose] = (): void => {
    process.off("exit", this[Symbol.dispose]);
    rmSync(this.path, { recursive: true, force: true, maxRetries: 5 });
  };
}
