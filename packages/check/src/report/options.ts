/** What a checker is asked for and what it gives back. The loader's options and results extend these. */

import type { Coverage } from "./coverage.ts";
import type { Finding } from "./finding.ts";
import type { CheckSelection } from "./names.ts";
import type { Profile } from "./profile.ts";

/** Chooses what is checked and measured while a program runs. */
export interface CheckOptions {
  /** Which checks to run: `true` for all, or their names. */
  readonly check?: CheckSelection | undefined;
  /** Rules such as `races:update_flag`, which silence the findings that they match. `readSuppressions` reads a file of them. */
  readonly suppressions?: readonly string[] | undefined;
  /** Counts how many threads run each source line. */
  readonly coverage?: boolean | undefined;
  /** Counts instructions by call stack. So that the counts repeat, a device with no `seed` takes 0. */
  readonly profile?: boolean | undefined;
  /** The most shadow memory that the checks may take. The default is half of the machine's memory. */
  readonly shadowBytes?: number | undefined;
}

/** What a checker has learned since it was last asked. */
export interface CheckResults {
  readonly findings: readonly Finding[];
  /** Each of these is there if the option of its name is set. */
  readonly coverage?: Coverage;
  readonly profile?: Profile;
}
