import { describeFinding } from "@gpu/check/report";
import { escapeText } from "@gpu/codeobject";
import type { Report, TestResult } from "./test.ts";

/** XML cannot hold most control characters even as references, so they are spelt out. All other text stays. */
function text(value: string): string {
  return value
    .replace(/[^\P{Cc}\t\n\r]/gu, escapeText)
    .replace(/[\ufffe\uffff\p{Cs}]/gu, "\ufffd")
    .replace(/[&<>"\r]/g, reference);
}

const reference = (character: string) => `&#${character.charCodeAt(0)};`;

/** A parser would turn an attribute's tabs and line ends into spaces. */
function attributes(values: Readonly<Record<string, string | number>>): string {
  const attribute = ([name, value]: [string, string | number]) =>
    `${name}="${text(`${value}`).replace(/[\t\n]/g, reference)}"`;
  return Object.entries(values).map(attribute).join(" ");
}

function testCase(
  { name, verdict, message = "", findings = [], output, seconds }: TestResult,
  suite: string,
): string[] {
  const tag = verdict === "error" ? "error" : "failure";
  const details = [message, ...findings.map(describeFinding)].join("\n\n");
  return [
    `    <testcase ${attributes({ name, classname: suite, time: seconds.toFixed(3) })}>`,
    ...(verdict === "pass"
      ? []
      : [`      <${tag} ${attributes({ type: verdict, message })}>${text(details)}</${tag}>`]),
    ...(output ? [`      <system-out>${text(output)}</system-out>`] : []),
    "    </testcase>",
  ];
}

/** The report as JUnit XML, in which a timeout is a failure and an unfinished test is an error. */
export function toJUnit({ results, counts, seconds, unfinished = [] }: Report, suite = "gpu"): string {
  const totals = attributes({
    name: suite,
    tests: results.length + unfinished.length,
    failures: counts.fail + counts.timeout,
    errors: counts.error + unfinished.length,
    time: seconds.toFixed(3),
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite ${totals}>`,
    ...[...results, ...unfinished].flatMap((result) => testCase(result, suite)),
    "  </testsuite>",
    "</testsuites>",
    "",
  ].join("\n");
}
