// What `gpu test` prints for people.
import { stripVTControlCharacters } from "node:util";
import { describeFinding } from "@gpu/check/report";
import { escapeText } from "@gpu/codeobject";
import type { Report, TestResult } from "@gpu/testing";
import { styled } from "../../output/text.ts";

function indent(margin: string, body: string): string {
  if (!body) return "";
  // Tests colour their output whatever it goes to.
  const lines = stripVTControlCharacters(body).trimEnd().split(/\r?\n/);
  return lines.map((line) => `${margin}${line.replace(/[^\t]+/g, escapeText)}\n`).join("");
}

export function describeResult(result: TestResult, label = result.verdict.toUpperCase()): string {
  const { name, verdict, message = "", findings = [], output, seconds, ranOn } = result;
  const title = `${escapeText(name)} (${seconds.toFixed(2)} s${ranOn && ` on ${ranOn}`})`;
  if (verdict === "pass") return `${styled("green", label)} ${title}\n`;
  const details = [message, ...findings.map(describeFinding)].join("\n");
  return `${styled("red", label)} ${title}\n${indent("  ", details)}${indent("  | ", output)}`;
}

/** The tests that were cut short, with their output so far, and then the totals. */
export function summarize({ results, counts, seconds, unfinished = [] }: Report): string {
  const interrupted = unfinished.filter(({ ranOn }) => ranOn !== "");
  const parts = [
    [counts.fail, "failed"],
    [counts.timeout, "timed out"],
    [counts.error, "could not run"],
    [interrupted.length, "interrupted"],
    [unfinished.length - interrupted.length, "not started"],
  ] as const;
  const problems = parts.filter(([count]) => count > 0).map(([count, what]) => `, ${count} ${what}`);
  const summary = `${counts.pass} of ${results.length + unfinished.length} passed${problems.join("")}`;
  return [
    ...interrupted.map((result) => describeResult({ ...result, message: "" }, "INTERRUPTED")),
    `${styled(problems.length > 0 ? "red" : "green", summary)}, in ${seconds.toFixed(1)} s\n`,
  ].join("");
}
