/** Puts a checker on a process's machine, if the settings ask for one. */

import type { Checker } from "@gpu/check";
import type { ChecksRecord } from "../records.ts";
import type { RuntimeSettings } from "../settings.ts";

/** The checks are loaded only for a process that wants them. */
export async function checkerFor(settings: RuntimeSettings): Promise<Checker | undefined> {
  const { check = false, coverage, profile } = settings;
  if (!check && !coverage && !profile) return undefined;
  return new (await import("@gpu/check")).Checker({ ...settings, check });
}

/** Call this once the kernels have ended or been stopped, since some findings are decided only then. */
export async function recordOf(checker: Checker): Promise<ChecksRecord> {
  return { type: "checks", ...(await checker.takeResults()) };
}
