import { CheckError } from "./error.ts";

/** Every check, with what it finds. */
export const CHECKS = {
  bounds: "Accesses outside a block or a variable, use after free, and bad frees",
  races: "Conflicting accesses to LDS or global memory that nothing orders",
  uninitialised: "Values that were never written and that decide a branch or an address, or reach the host",
  barriers: "Barriers that some lanes or waves skip",
  waits: "Registers that are used before their load was waited for",
  "strict-races": "Races between the lanes of one wave, and between writes of the same value, too",
} as const;

/** The name of one check, as `--check` takes it. */
export type CheckName = keyof typeof CHECKS;

/** `true` means all but `strict-races`. A string lists names with commas between them, as `--check=races,bounds` does. */
export type CheckSelection = boolean | CheckName | `${CheckName},${string}` | readonly CheckName[];

/** The exit status of a run that has findings, and that would otherwise have given 0. ThreadSanitizer uses the same. */
export const FINDINGS_STATUS = 66;

const NAMES = Object.keys(CHECKS) as CheckName[];
/** Correct code can look the same as what this reports, so it runs only when it is named. */
const ON_REQUEST: CheckName = "strict-races";
const OTHER_SPELLINGS = new Map([["uninitialized", "uninitialised"]]);

/** Lists the checks that a selection names, each once. It throws `BAD_ARGUMENT` for a name that is no check's. */
export function selectChecks(selection: boolean | string | readonly string[]): CheckName[] {
  const isList = Array.isArray(selection) && selection.every((name) => typeof name === "string");
  if (typeof selection !== "boolean" && typeof selection !== "string" && !isList)
    throw new CheckError("BAD_ARGUMENT", "`check` must be true, false, or the names of checks");
  if (typeof selection === "boolean") return selection ? NAMES.filter((name) => name !== ON_REQUEST) : [];
  const wanted = (typeof selection === "string" ? selection.split(",") : selection)
    .map((name) => name.trim())
    .map((name) => OTHER_SPELLINGS.get(name) ?? name);
  if (wanted.includes(ON_REQUEST)) wanted.push("races");
  const unknown = wanted.find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown === undefined) return NAMES.filter((name) => wanted.includes(name));
  throw new CheckError(
    "BAD_ARGUMENT",
    `there is no check ${JSON.stringify(unknown)}; choose from ${NAMES.join(", ")}`,
  );
}
