/** What a check has found, as data. */

import type { StackFrame, ThreadLocation } from "@gpu/emulator";
import type { FindingKind } from "./kinds.ts";
import type { CheckName } from "./names.ts";

/** One thread's part in a finding. */
export interface Site {
  /** What the thread did there, such as "write of 4 bytes" or "freed". */
  readonly action: string;
  readonly location: ThreadLocation;
}

/** The variable or block that a finding is about. */
export interface MemoryObject {
  /** `heap` is from the device's `malloc`, and `buffer` from the host, as with `hipMalloc`. */
  readonly kind: "heap" | "buffer" | "global" | "lds" | "stack";
  /** A variable's name, where the image has it. */
  readonly name?: string | undefined;
  /** For LDS and stacks this is an offset. */
  readonly address: bigint;
  readonly size: number;
}

/** One mistake in a program. */
export interface Finding {
  readonly check: CheckName;
  /** A stable name for the kind of mistake, such as `use-after-free`. */
  readonly kind: FindingKind;
  /** Says what happened, in one line. */
  readonly message: string;
  /** The first is where the mistake showed. The others explain it: the other side of a race, or a block's `malloc`. */
  readonly sites: readonly Site[];
  /** For LDS and stacks this is an offset. */
  readonly address?: bigint | undefined;
  readonly object?: MemoryObject | undefined;
  /** The likely remedy, in one line. */
  readonly remedy: string;
  /** How often it happened. The rest describes the first time. */
  readonly count: number;
}

/** A replacer for `JSON.stringify`, which refuses a bigint. */
export const spellAddresses = (_key: string, value: unknown) =>
  typeof value === "bigint" ? `0x${value.toString(16)}` : value;

/** Callers log their results with `JSON.stringify`, which then gets addresses in hexadecimal. */
function withJson(finding: Finding): Finding {
  return Object.defineProperty({ ...finding }, "toJSON", {
    value: () => JSON.parse(JSON.stringify(finding, spellAddresses)),
  });
}

/** Restores a finding that has come from another process, as JSON or as a structured clone. */
export function reviveFinding(copy: unknown): Finding {
  const revive = (key: string, value: unknown) =>
    key === "pc" || key === "address" ? BigInt(value as string) : value;
  return withJson(JSON.parse(JSON.stringify(copy, spellAddresses), revive));
}

/** Different programs are loaded at the same address, so without a line the function's name tells them apart. */
const placeOf = ({ pc, function: name, file, line, column }: StackFrame) =>
  line ? `${file}:${line}:${column}` : `${name} ${pc}`;

/**
 * Makes one finding of those that have the same kind and source positions, and adds their counts. The compiler makes
 * many instructions of one expression, as when it unrolls a loop, and many tests meet one mistake.
 */
export function mergeFindings(findings: readonly Finding[]): Finding[] {
  const merged = new Map<string, Finding>();
  for (const finding of findings) {
    const places = finding.sites.map(({ location }) => location.frames.map(placeOf).join());
    const key = [finding.check, finding.kind, ...places.sort()].join("\n");
    const first = merged.get(key);
    merged.set(key, first ? { ...first, count: first.count + finding.count } : finding);
  }
  return [...merged.values()].map(withJson);
}
