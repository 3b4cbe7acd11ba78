/** Rules that silence findings. Each is a line such as `races:update_flag`. */

import { readFileSync } from "node:fs";
import { decodeText } from "@gpu/codeobject/json";
import { CheckError } from "../report/error.ts";
import type { Finding } from "../report/finding.ts";
import { KINDS } from "../report/kinds.ts";
import { CHECKS } from "../report/names.ts";

/** Says whether a finding is to be left out. */
export type Suppression = (finding: Finding) => boolean;

/** The first is ThreadSanitizer's word. */
const OTHER_SPELLINGS = new Map([
  ["race", "races"],
  ["uninitialized", "uninitialised"],
]);

/** Reads a suppression file, and returns its lines for the option `suppressions`. It throws `BAD_SUPPRESSIONS`. */
export function readSuppressions(path: string): string[] {
  try {
    const lines = decodeText(readFileSync(path)).split(/\r\n?|\n/);
    parseSuppressions(lines);
    return lines;
  } catch (cause) {
    throw new CheckError("BAD_SUPPRESSIONS", `${path}: ${(cause as Error).message}`, { cause });
  }
}

/** Makes a test of each rule, and skips empty lines and comments. It throws `BAD_SUPPRESSIONS`. */
export function parseSuppressions(lines: readonly string[]): Suppression[] {
  return lines.flatMap((line, index) => {
    const rule = line.replace(/(^|\s)#.*/s, "").trim();
    return rule === "" ? [] : parseRule(rule, index + 1);
  });
}

function parseRule(rule: string, line: number): Suppression {
  const refusal = (problem: string) =>
    new CheckError("BAD_SUPPRESSIONS", `suppression in line ${line}: ${problem}`);
  const [, word, pattern] = /^([^:]+?)\s*:\s*(.+)$/s.exec(rule) ?? [];
  if (word === undefined || pattern === undefined)
    throw refusal(`${JSON.stringify(rule)} must be a check, a colon and a name, as in races:update_flag`);

  const what = OTHER_SPELLINGS.get(word.toLowerCase()) ?? word.toLowerCase();
  if (what !== "*" && !Object.hasOwn(CHECKS, what) && !Object.hasOwn(KINDS, what)) {
    const choices = `${Object.keys(CHECKS).join(", ")}, a kind of finding such as use-after-free, or *`;
    throw refusal(`there is no check ${JSON.stringify(word)}; choose from ${choices}`);
  }
  const name = wildcards(pattern);
  return (finding) =>
    ["*", finding.check, finding.kind].includes(what) && namesIn(finding).some((each) => name.test(each));
}

function wildcards(pattern: string): RegExp {
  const literals = pattern.split("*").map((text) => text.replace(/[\\^$.+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${literals.join(".*")}$`, "s");
}

/** All that a pattern can match: the variable, and each site's kernel, functions and files. */
function namesIn({ sites, object }: Finding): string[] {
  const frames = sites.flatMap(({ location }) => location.frames);
  const files = frames.flatMap(({ file, line }) =>
    file === undefined ? [] : endingsOf(file).flatMap((ending) => [ending, `${ending}:${line}`]),
  );
  return [
    object?.name,
    ...sites.map(({ location }) => location.kernel),
    ...frames.map((frame) => frame.function),
    ...files,
  ].filter((name) => name !== undefined);
}

/** The path `/src/a.c` is also `src/a.c` and `a.c`. */
function endingsOf(path: string): string[] {
  return path.split("/").map((_, from, parts) => parts.slice(from).join("/"));
}
