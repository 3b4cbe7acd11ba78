import { escapeText } from "@gpu/codeobject";
import { figureOf, type KernelReport } from "@gpu/codeobject/report";
import { COLUMNS, type Column, findColumn } from "../../binaries/columns.ts";
import { UsageError } from "../../report.ts";

interface Entry {
  readonly image: { readonly file: string; readonly target: string | null };
  readonly kernel: KernelReport;
}

export type Order = (a: Entry, b: Entry) => number;

export const SORT_KEYS = ["name", "target", "file", ...COLUMNS.map(({ name }) => name)];

const TEXTS = new Map<string, (entry: Entry) => string>([
  ["name", ({ kernel }) => kernel.demangledName],
  ["kernel", ({ kernel }) => kernel.demangledName],
  ["target", ({ image }) => image.target ?? ""],
  ["file", ({ image }) => image.file],
]);

/** Occupancy goes by its share of the most, which can be compared between targets. */
function badness({ figure, worse }: Column, { kernel }: Entry): number | null {
  const value = figureOf(kernel, figure);
  const scale = figure === "occupancy" ? (kernel.occupancy?.maxWaves ?? 1) : 1;
  return value === null ? null : (worse * value) / scale;
}

/** Text sorts alphabetically and figures worst first. Unknown figures come last, even in reverse. */
export function orderBy(key: string, reverse: boolean): Order {
  const sign = reverse ? -1 : 1;
  const text = TEXTS.get(key.toLowerCase());
  if (text) {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return (a, b) => sign * compare(text(a), text(b));
  }
  const column = findColumn(key);
  if (!column) throw new UsageError(`cannot sort by ${escapeText(key)}; choose from ${SORT_KEYS.join(", ")}`);
  return (a, b) => {
    const first = badness(column, a);
    const second = badness(column, b);
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return sign * (second - first);
  };
}
