import { escapeText } from "@gpu/codeobject";
import { figureOf, type KernelChange, type KernelFigures } from "@gpu/codeobject/report";
import { COLUMNS, type Column, findColumn } from "../../binaries/columns.ts";
import { UsageError } from "../../report.ts";

/** One `--fail-on` rule. Returns how a change breaks it, if it does. */
export type Gate = (change: KernelChange) => string | undefined;

/** Whether a figure that got worse went too far. A new kernel has no `before`. */
type Excess = (before: number | undefined, after: number) => boolean;

const RULE = /^([a-z-]+)(?:=([+-]?)(\d+(?:\.\d+)?)([%KM]?))?$/i;
const UNITS: Readonly<Record<string, number>> = { K: 2 ** 10, M: 2 ** 20 };

const isSpill = ({ figure }: Column) => figure === "spills" || figure === "scalarSpills";

function excessFor(column: Column, sign: string, amount: number | undefined, isPercent: boolean): Excess {
  // A new kernel has not grown, but its spills are new.
  const start = (before: number | undefined) => before ?? (isSpill(column) ? 0 : undefined);
  if (amount !== undefined && sign === "" && !isPercent)
    return (_, after) => column.worse * (after - amount) > 0;
  return (before, after) => {
    const from = start(before);
    if (from === undefined) return false;
    const allowed = isPercent ? (from * (amount ?? 0)) / 100 : (amount ?? 0);
    return column.worse * (after - from) > allowed;
  };
}

/** A figure that is unknown must not pass for one that is fine. */
function whyUnknownFails(
  column: Column,
  before: KernelFigures | null,
  after: KernelFigures,
): string | undefined {
  if (before && figureOf(before, column.figure) !== null && column.universal)
    return `${column.name} became unknown`;
  const stackGrew = (after.stackBytes ?? 0) > (before?.stackBytes ?? 0);
  return column.figure === "spills" && stackGrew ? "the stack grew, and spills are unknown" : undefined;
}

function figureGate(column: Column, rule: string, isExcess: Excess): Gate {
  return ({ status, before, after }) => {
    if (!after) return status === "unknown" ? "it can no longer be read" : undefined;
    if (column.figure === "stackBytes" && after.dynamicStack && before?.dynamicStack === false) {
      return "the stack is no longer bounded";
    }
    const now = figureOf(after, column.figure);
    if (now === null) return whyUnknownFails(column, before, after);
    const then = (before && figureOf(before, column.figure)) ?? undefined;
    const gotWorse = then === undefined || column.worse * (now - then) > 0;
    if (!gotWorse || !isExcess(then, now)) return undefined;
    return `${column.name} ${then ?? "(new)"} -> ${now}${rule.includes("=") ? `, past ${rule}` : ""}`;
  };
}

function parseRule(rule: string): Gate[] {
  if (rule === "added") return [({ before }) => (before ? undefined : "it was added")];
  if (rule === "removed") return [({ after }) => (after ? undefined : "it was removed")];

  const [, name = "", sign = "", digits, unit = ""] = RULE.exec(rule) ?? [];
  const column = findColumn(name);
  if (!column || sign === (column.worse > 0 ? "-" : "+")) {
    const names = COLUMNS.map(({ name }) => name).join(", ");
    throw new UsageError(
      `--fail-on ${escapeText(rule)} is not a rule. Give added, removed, or one of ${names}, ` +
        "alone or with a limit, as in registers=128, registers=+8, stack=+10% or occupancy=-2",
    );
  }
  const amount = digits === undefined ? undefined : Number(digits) * (UNITS[unit.toUpperCase()] ?? 1);
  const columns = column.figure === "spills" ? COLUMNS.filter(isSpill) : [column];
  return columns.map((each) => figureGate(each, rule, excessFor(each, sign, amount, unit === "%")));
}

export function parseGates(flags: readonly string[]): Gate[] {
  return flags.flatMap((flag) => flag.split(",")).flatMap((rule) => parseRule(rule.trim()));
}

export interface JudgedChange extends KernelChange {
  /** Each way in which it breaks a rule. */
  readonly failures: readonly string[];
}

export function judge(change: KernelChange, gates: readonly Gate[]): JudgedChange {
  return { ...change, failures: [...new Set(gates.flatMap((gate) => gate(change) ?? []))] };
}
