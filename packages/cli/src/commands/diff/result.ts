import { figureOf } from "@gpu/codeobject/report";
import { COLUMNS, type Column, columnsFor } from "../../binaries/columns.ts";
import type { Cell } from "../../binaries/table.ts";
import { counted } from "../../output/text.ts";
import type { JudgedChange } from "./gates.ts";

export interface Result {
  readonly changes: readonly JudgedChange[];
  readonly unchanged: number;
  /** A line for each part of either file that could not be compared. */
  readonly notes: readonly string[];
}

export const fails = ({ failures }: JudgedChange): boolean => failures.length > 0;

export function summary({ changes, unchanged }: Result): string {
  const counts = ["changed", "added", "removed", "unknown"]
    .map((status) => ({ status, count: changes.filter((change) => change.status === status).length }))
    .filter(({ count }) => count > 0)
    .map(({ status, count }) => `${count} ${status}`);
  if (counts.length === 0) return `No changes in ${counted(unchanged, "kernel")}.`;
  return `Kernels: ${[...counts, `${unchanged} unchanged`].join(", ")}.`;
}

const differs = ({ figure }: Column, { figures }: JudgedChange) =>
  figures.includes(figure) || (figure === "stackBytes" && figures.includes("dynamicStack"));

/** The columns in which something changed, and those that describe a kernel that came or went. */
export function columnsOf(changes: readonly JudgedChange[]): Column[] {
  const unpaired = changes.flatMap(({ before, after }) => (before && after ? [] : (after ?? before ?? [])));
  const descriptive = unpaired.length > 0 ? columnsFor(unpaired) : [];
  return COLUMNS.filter(
    (column) => descriptive.includes(column) || changes.some((change) => differs(column, change)),
  );
}

export function cellOf(column: Column, change: JudgedChange): Cell {
  const { before, after } = change;
  if (!before || !after || !differs(column, change)) {
    const kernel = after ?? before;
    return { text: kernel ? column.text(kernel) : "" };
  }
  const [then, now] = [figureOf(before, column.figure), figureOf(after, column.figure)];
  const worsening = then === null || now === null ? 0 : column.worse * (now - then);
  const style = worsening > 0 ? "red" : worsening < 0 ? "green" : "yellow";
  return { text: `${column.text(before)} -> ${column.text(after)}`, style };
}
