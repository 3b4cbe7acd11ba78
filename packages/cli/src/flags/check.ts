import { existsSync } from "node:fs";
import { CHECKS } from "@gpu/check/report";
import { UsageError } from "../report.ts";

/** `--check` is whole without a list, so one that follows it after a space would be taken for the program. */
export function refuseDetachedChecks(words: readonly string[]): void {
  const list = words.find((_, index) => /^--?check$/.test(words[index - 1] ?? ""));
  if (list?.split(",").every((name) => Object.hasOwn(CHECKS, name)) && !existsSync(list))
    throw new UsageError(`${list}: no such file. To choose checks, write --check=${list}`);
}
