// Findings and their formats. This loads neither the checks nor the emulator.
export {
  type Coverage,
  type FileCoverage,
  formatLcov,
  mergeCoverage,
  summarizeCoverage,
} from "./coverage.ts";
export { CheckError, type CheckErrorCode } from "./error.ts";
export { type Finding, type MemoryObject, mergeFindings, reviveFinding, type Site } from "./finding.ts";
export type { FindingKind } from "./kinds.ts";
export { CHECKS, type CheckName, type CheckSelection, FINDINGS_STATUS, selectChecks } from "./names.ts";
export type { CheckOptions, CheckResults } from "./options.ts";
export {
  describeProfile,
  formatSpeedscope,
  hottestLines,
  mergeProfiles,
  type Profile,
  type ProfileFrame,
  type ProfileSample,
  type Work,
} from "./profile.ts";
export { describeFinding, describeFindings, summarizeFindings } from "./text.ts";
