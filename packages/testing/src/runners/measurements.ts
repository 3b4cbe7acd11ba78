import { type Coverage, mergeCoverage, mergeProfiles, type Profile } from "@gpu/check/report";

export interface MeasureOptions {
  /** Runs every test on the emulator, and gives the coverage of them all. */
  readonly coverage?: boolean | undefined;
  /** The same for a profile. */
  readonly profile?: boolean | undefined;
}

export interface Measured {
  readonly coverage?: Coverage | undefined;
  readonly profile?: Profile | undefined;
}

/** Gathers the coverage and the profiles of a suite's tests, whether or not they pass. */
export class Measurements {
  readonly wanted: MeasureOptions;
  readonly #parts: Measured[] = [];

  constructor({ coverage, profile }: MeasureOptions) {
    this.wanted = { coverage, profile };
  }

  add({ coverage, profile }: Measured): void {
    if (coverage || profile) this.#parts.push({ coverage, profile });
  }

  /** It has only what is wanted. */
  total(): Measured {
    const parts = this.#parts;
    return {
      ...(this.wanted.coverage && {
        coverage: mergeCoverage(parts.flatMap(({ coverage }) => coverage ?? [])),
      }),
      ...(this.wanted.profile && { profile: mergeProfiles(parts.flatMap(({ profile }) => profile ?? [])) }),
    };
  }
}
