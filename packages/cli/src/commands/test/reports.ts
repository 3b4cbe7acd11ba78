// The files of `--junit`, `--json` and `--sarif`.
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { toSarif } from "@gpu/check/formats";
import { mergeFindings } from "@gpu/check/report";
import { type Report, type TestResult, toJUnit } from "@gpu/testing";
import { OutputFile } from "../../output/file.ts";
import { stdout } from "../../output/streams.ts";
import { blame, describeError, OWN_ERROR_STATUS, UsageError } from "../../report.ts";

type Format = (report: Report) => string;

const toJson: Format = (report) => `${JSON.stringify(report, undefined, 2)}\n`;

const FORMATS = {
  junit: toJUnit,
  json: toJson,
  sarif: ({ results, counts, unfinished }) =>
    toSarif(
      mergeFindings(results.flatMap(({ verdict, findings = [] }) => (verdict === "pass" ? [] : findings))),
      { isComplete: counts.error === 0 && !unfinished },
    ),
} satisfies Record<string, Format>;

type Name = keyof typeof FORMATS;

/** A suite's reports often go to a folder that nothing has made yet. */
export function makeFolderFor(path: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
  } catch (error) {
    throw blame(dirname(path), error);
  }
}

export class Reports {
  readonly #files: { readonly file: OutputFile; readonly format: Format }[] = [];
  #forStdout: Format | undefined;

  constructor(paths: { [Each in Name]?: string | undefined }, inputs: readonly string[]) {
    const names = Object.keys(FORMATS) as Name[];
    const [first, second] = names.filter((name) => paths[name] === "-");
    if (second) throw new UsageError(`--${first} and --${second} cannot both go to stdout`);
    for (const name of names) if (paths[name] !== undefined) this.#add(paths[name], FORMATS[name], inputs);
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
    makeFolderFor(path);
    this.#files.push({ file: new OutputFile(path, { inputs }), format });
  }

  /** One report that cannot be written does not cost the others. */
  async #writeFiles(report: Report): Promise<void> {
    const commits = this.#files.map(({ file, format }) => {
      file.write(format(report));
      return file.commit();
    });
    await Promise.allSettled(commits);
    await Promise.all(commits);
  }
}
