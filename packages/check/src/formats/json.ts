import { type Finding, spellAddresses } from "../report/finding.ts";

/** A document that holds findings as the library has them, but with addresses as hexadecimal strings. */
export function toFindingsJson(findings: readonly Finding[]): string {
  return `${JSON.stringify({ schemaVersion: 1, findings }, spellAddresses, 2)}\n`;
}
