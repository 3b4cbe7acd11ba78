/** The options that put a checker on a device. */

import { CheckError, type CheckOptions, selectChecks } from "@gpu/check/report";
import { LoaderError } from "../errors.ts";
import { aString, listOf, type Rules } from "../options.ts";

export const CHECK_RULES: Rules<CheckOptions> = {
  check(value, name) {
    const isSimple = typeof value === "boolean" || typeof value === "string";
    const names = asLoaderError(() =>
      selectChecks(isSimple ? value : (listOf(aString)(value, name) as string[])),
    );
    return names.length > 0 ? names : undefined;
  },
};

const NAMES = Object.keys(CHECK_RULES) as (keyof CheckOptions)[];

/** Those of the options that are for the checker, and that are set. */
export function checkOptionsOf(options: CheckOptions): CheckOptions {
  return Object.fromEntries(NAMES.filter((name) => options[name]).map((name) => [name, options[name]]));
}

export function wantsChecker(options: CheckOptions): boolean {
  return NAMES.some((name) => options[name]);
}

function asLoaderError<T>(call: () => T): T {
  try {
    return call();
  } catch (cause) {
    throw cause instanceof CheckError ? new LoaderError("BAD_ARGUMENT", cause.message, { cause }) : cause;
  }
}
