import { escapeText } from "@gpu/codeobject";
import { demangle } from "@gpu/codeobject/demangle";
import { type Style, styled } from "../output/text.ts";

export interface Cell {
  readonly text: string;
  readonly style?: Style | undefined;
}

export interface Heading {
  readonly text: string;
  readonly alignLeft?: boolean | undefined;
}

/** The kernel's name comes last, where its length disturbs no other column. */
export interface Row {
  readonly cells: readonly Cell[];
  readonly kernel: string;
}

const GAP = "  ";
const MIN_NAME_WIDTH = 48;

/** A name that is too long loses its signature first, then its namespaces, and then its middle. */
export function fitName(name: string, width: number): string {
  const full = escapeText(demangle(name));
  if (full.length <= width) return full;
  const brief = escapeText(demangle(name, { signature: false }));
  if (brief.length <= width) return brief;
  const bare = brief.replace(/(\b\w+|\(anonymous namespace\))::/g, "");
  if (bare.length <= width) return bare;
  const tail = Math.floor(width / 3);
  return `${bare.slice(0, width - tail - 1)}…${bare.slice(-tail)}`;
}

/** Yields the lines of a table. Names are shortened only on a terminal, and not if `wide`. */
export function* tableLines(
  headings: readonly Heading[],
  rows: readonly Row[],
  wide: boolean,
): Generator<string> {
  const widths = headings.map(({ text }, column) =>
    rows.reduce((width, { cells }) => Math.max(width, cells[column]?.text.length ?? 0), text.length),
  );
  const aligned = (text: string, column: number) =>
    headings[column]?.alignLeft ? text.padEnd(widths[column] ?? 0) : text.padStart(widths[column] ?? 0);
  const used = widths.reduce((total, width) => total + width + GAP.length, GAP.length);
  const lineWidth = (!wide && process.stdout.columns) || Infinity;
  const nameWidth = Math.max(MIN_NAME_WIDTH, lineWidth - used);

  yield styled("dim", ["", ...headings.map(({ text }, column) => aligned(text, column)), "KERNEL"].join(GAP));
  for (const { cells, kernel } of rows) {
    const figures = cells.map(({ text, style }, column) => styled(style, aligned(text, column)));
    yield ["", ...figures, fitName(kernel, nameWidth)].join(GAP);
  }
}
