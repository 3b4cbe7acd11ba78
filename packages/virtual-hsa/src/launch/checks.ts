/** The launcher's part in checking: the options that go to each process, and the sum of what comes back. */

import { parseSuppressions } from "@gpu/check/formats";
import {
  CheckError,
  type CheckOptions,
  type CheckResults,
  mergeCoverage,
  mergeFindings,
  mergeProfiles,
  selectChecks,
} from "@gpu/check/report";
import { VirtualHsaError } from "../error.ts";

/** Returns nothing unless the options ask for a check or a measurement. It refuses what a server would fail on. */
export function checkOptionsOf(
  options: CheckOptions & { readonly emulate?: boolean | undefined },
): CheckOptions | undefined {
  const { check = false, suppressions = [], coverage, profile, shadowBytes, emulate = true } = options;
  if (!check && !coverage && !profile) return undefined;
  try {
    const names = selectChecks(check);
    if (names.length === 0 && !coverage && !profile) return undefined;
    if (!emulate) throw new CheckError("BAD_ARGUMENT", "only the emulator can check or measure a program");
    parseSuppressions(suppressions);
    return { check: names, suppressions, coverage, profile, shadowBytes };
  } catch (cause) {
    throw cause instanceof CheckError ? new VirtualHsaError("BAD_ARGUMENT", cause.message, { cause }) : cause;
  }
}

export function resultsOf(processes: readonly Partial<CheckResults>[], wanted: CheckOptions): CheckResults {
  return {
    findings: mergeFindings(processes.flatMap(({ findings }) => findings ?? [])),
    ...(wanted.coverage && { coverage: mergeCoverage(processes.flatMap(({ coverage }) => coverage ?? [])) }),
    ...(wanted.profile && { profile: mergeProfiles(processes.flatMap(({ profile }) => profile ?? [])) }),
  };
}
