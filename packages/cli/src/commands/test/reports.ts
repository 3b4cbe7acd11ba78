// The files of `--junit` and `--json`.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { type Report, type TestResult, toJUnit } from "@gpu/testing";
import { OutputFile } from "../../output/file.ts";
import { stdout } from "../../output/streams.ts";
import { blame, describeError, OWN_ERROR_STATUS, UsageError } from "../../report.ts";

type Format = (report: Report) => string;

const toJson: Format = (report) => `${JSON.stringify(report, undefined, 2)}\n`;

export class Reports {
  readonly #files: { readonly file: OutputFile; readonly format: Format }[] = [];
  #forStdout: Format | undefined;

  constructor(paths: { junit?: string | undefined; json?: string | undefined }, inputs: readonly string[]) {
    if (paths.junit === "-" && paths.json === "-")
      throw new UsageError("--junit and --json cannot both go to stdout");
    if (paths.junit !== undefined) this.#add(paths.junit, toJUnit, inputs);
    if (paths.json !== undefined) this.#add(paths.json, toJson, inputs);
  }

  get usesStdout(): boolean {
    return this.#forStdout !== undefined;
  }

  async write(report: Report): Promise<void> {
    if (this.#forStdout) stdout.write(this.#forStdout(report));
    await this.#writeFiles(report);
  }

  /** Records that the suite could not be run, so that an earlier run's report is not taken for this one's. */
  writeError(error: unknown): Promise<void> {
    const result: TestResult = {
      name: "gpu test",
      verdict: "error",
      status: OWN_ERROR_STATUS,
      expectedStatus: 0,
      message: describeError(error),
      output: "",
      seconds: 0,
      ranOn: "",
    };
    return this.#writeFiles({
      results: [result],
      counts: { pass: 0, fail: 0, timeout: 0, error: 1 },
      seconds: 0,
    });
  }

  #add(path: string, format: Format, inputs: readonly string[]): void {
    if (path === "-") {
      this.#forStdout = format;
      return;
    }
    try {
      mkdirSync(dirname(path), { recursive: true });
    } catch (error) {
      throw blame(dirname(path), error);
    }
    this.#files.push({ file: new OutputFile(path, { inputs }), format });
  }

  /** One report that cannot be written does not cost the other. */
  async #writeFiles(report: Report): Promise<void> {
    const commits = this.#files.map(({ file, format }) => {
      file.write(format(report));
      return file.commit();
    });
    await Promise.allSettled(commits);
    await Promise.all(commits);
  }
}
