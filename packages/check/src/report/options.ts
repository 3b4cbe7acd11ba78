/** What a checker is asked for and what it gives back. The loader's options and results extend these. */

import type { Finding } from "./finding.ts";
import type { CheckSelection } from "./names.ts";

export interface CheckOptions {
  /** Which checks to run: `true` for all, or their names. */
  readonly check?: CheckSelection | undefined;
  /** Rules such as `races:update_flag`, which silence the findings that they match. `readSuppressions` reads a file of them. */
  readonly suppressions?: readonly string[] | undefined;
}

/** What a checker has learned since it was last asked. */
export interface CheckResults {
  readonly findings: readonly Finding[];
}
