import { resolve } from "node:path";
import { readSuppressions } from "@gpu/check/formats";
import type { Test } from "../test.ts";

/** The rules in a test's suppression files, whose paths start at its working folder. It throws a `CheckError`. */
export function suppressionsOf({ cwd = "" }: Test, files: readonly string[] = []): string[] {
  return files.flatMap((path) => readSuppressions(resolve(cwd, path)));
}
