/** The options that put a checker on a device. */

import { CheckError, type CheckOptions, selectChecks } from "@gpu/check/report";
import { LoaderError } from "../errors.ts";
import { aBoolean, aNumber, aString, listOf, type Rules } from "../options.ts";

export const CHECK_RULES: Rules<CheckOptions> = {
  check(value) {
    const names = asLoaderError(() => selectChecks(value as string[]));
    return names.length > 0 ? names : undefined;
  },
  suppressions(value, name) {
    const rules = listOf(aString)(value, name) as string[];
    return rules.length > 0 ? rules : undefined;
  },
  coverage: aBoolean,
  profile: aBoolean,
  shadowBytes: aNumber("a positive number of bytes", (bytes) => bytes > 0),
};

const NAMES = Object.keys(CHECK_RULES) as (keyof CheckOptions)[];

/** Those of the options that are for the checker, and that are set. */
export function checkOptionsOf(options: CheckOptions): CheckOptions {
  return Object.fromEntries(NAMES.filter((name) => options[name]).map((name) => [name, options[name]]));
}

export function wantsChecker(options: CheckOptions): boolean {
  return NAMES.some((name) => name !== "suppressions" && name !== "shadowBytes" && options[name]);
}

/** Calls the checker, and gives its errors the loader's codes. */
export function asLoaderError<T>(call: () => T): T {
  try {
    return call();
  } catch (cause) {
    if (!(cause instanceof CheckError)) throw cause;
    throw new LoaderError(cause.code === "OUT_OF_MEMORY" ? cause.code : "BAD_ARGUMENT", cause.message, {
      cause,
    });
  }
}
