// What `--coverage` and `--profile` add to a command: their files, and a few lines for people.
import {
  type CheckOptions,
  type Coverage,
  describeProfile,
  formatLcov,
  formatSpeedscope,
  type Profile,
  summarizeCoverage,
} from "@gpu/check/report";
import { escapeText } from "@gpu/codeobject";
import { type OutputFile, type OutputOptions, openReport } from "../../output/file.ts";
import { stderr } from "../../output/streams.ts";
import { refuseUndecodable } from "../../process-text.ts";
import { UsageError } from "../../report.ts";

interface Paths {
  readonly coverage?: string | undefined;
  readonly profile?: string | undefined;
}

interface Measured {
  readonly coverage?: Coverage | undefined;
  readonly profile?: Profile | undefined;
}

/** Names come from the image, so they are escaped. */
const say = (text: string) =>
  stderr.write(
    `gpu: ${text
      .split("\n")
      .map((line) => escapeText(line))
      .join("\n")}\n`,
  );

export class MeasurementReport {
  /** These go to the library. */
  readonly options: Pick<CheckOptions, "coverage" | "profile">;
  readonly #coverage: OutputFile | undefined;
  readonly #profile: OutputFile | undefined;

  /** Throws at once for a bad file, so that none wastes a long run. */
  constructor({ coverage, profile }: Paths, inputs: OutputOptions["inputs"]) {
    if (coverage === "-" && profile === "-")
      throw new UsageError("--coverage and --profile cannot both go to stdout");
    refuseUndecodable([coverage ?? "", profile ?? ""]);
    this.#coverage = coverage === undefined ? undefined : openReport(coverage, { inputs });
    this.#profile = profile === undefined ? undefined : openReport(profile, { inputs });
    this.options = { coverage: coverage !== undefined, profile: profile !== undefined };
  }

  /** One file that cannot be written does not cost the other. */
  async write({ coverage, profile }: Measured): Promise<void> {
    const commits: Promise<void>[] = [];
    if (coverage && this.#coverage) {
      say(`coverage: ${summarizeCoverage(coverage)}`);
      this.#coverage.write(formatLcov(coverage));
      commits.push(this.#coverage.commit());
    }
    if (profile && this.#profile) {
      say(`profile: ${describeProfile(profile)}`);
      this.#profile.write(formatSpeedscope(profile));
      commits.push(this.#profile.commit());
    }
    await Promise.allSettled(commits);
    await Promise.all(commits);
  }
}
