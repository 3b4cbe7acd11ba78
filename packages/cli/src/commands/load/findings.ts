// What `--check` adds to a command that runs a program: its suppression files, its text and its reports.
import { readSuppressions, toFindingsJson, toSarif } from "@gpu/check/formats";
import { type CheckOptions, describeFindings, type Finding } from "@gpu/check/report";
import type { LoadFlags } from "../../flags/load.ts";
import { type OutputFile, type OutputOptions, openReport } from "../../output/file.ts";
import { stderr } from "../../output/streams.ts";
import { refuseUndecodable } from "../../process-text.ts";
import { UsageError } from "../../report.ts";

export class FindingsReport {
  /** These go to the library. */
  readonly options: CheckOptions;
  readonly #files: { readonly file: OutputFile; readonly format: typeof toSarif }[] = [];

  /** Throws at once for a bad file, so that none wastes a long run. */
  constructor(
    { check = [], suppressionFiles = [], json, sarif }: LoadFlags,
    inputs: OutputOptions["inputs"],
  ) {
    if (check.length === 0 && (json ?? sarif) !== undefined)
      throw new UsageError(
        `--${json === undefined ? "sarif" : "json"} writes what --check finds, so it needs --check`,
      );
    if (json === "-" && sarif === "-") throw new UsageError("--json and --sarif cannot both go to stdout");
    refuseUndecodable([...suppressionFiles, json ?? "", sarif ?? ""]);
    this.options = { check, suppressions: suppressionFiles.flatMap((path) => readSuppressions(path)) };
    const open = (path: string) => openReport(path, { inputs: [...inputs, ...suppressionFiles] });
    if (json !== undefined) this.#files.push({ file: open(json), format: toFindingsJson });
    if (sarif !== undefined) this.#files.push({ file: open(sarif), format: toSarif });
  }

  /** A run with no findings prints nothing, but its files say that it had none. */
  async write(findings: readonly Finding[], isComplete = true): Promise<void> {
    if (findings.length > 0) stderr.write(`${describeFindings(findings, "gpu: ")}\n`);
    for (const { file, format } of this.#files) {
      file.write(format(findings, { isComplete }));
      await file.commit();
    }
  }
}
