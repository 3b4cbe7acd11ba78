/** Which source lines ran, as data and as an lcov tracefile. */

/** Every `count` is of threads: a wave adds one for each of its active lanes. */
export interface FileCoverage {
  /** As the debug information has it, joined to the directory in which the file was compiled. */
  readonly path: string;
  /** Each line that has code, in order. */
  readonly lines: readonly { readonly line: number; readonly count: number }[];
  /** Each function that has code, inlined or not, by its mangled name and its first line with code. */
  readonly functions: readonly { readonly name: string; readonly line: number; readonly count: number }[];
}

/** It is plain data, so it can go through JSON or be posted to another thread. */
export interface Coverage {
  /** In the order of their paths. An image that has no debug information has none. */
  readonly files: readonly FileCoverage[];
}

const compareText = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Adds up the coverage of several runs, which may be of different programs with sources in common. */
export function mergeCoverage(parts: Iterable<Coverage>): Coverage {
  type FunctionCoverage = FileCoverage["functions"][number];
  const sums = new Map<string, { lines: Map<number, number>; functions: Map<string, FunctionCoverage> }>();
  for (const { path, lines, functions } of [...parts].flatMap(({ files }) => files)) {
    const sum = sums.get(path) ?? { lines: new Map(), functions: new Map() };
    sums.set(path, sum);
    for (const { line, count } of lines) sum.lines.set(line, (sum.lines.get(line) ?? 0) + count);
    for (const { name, line, count } of functions) {
      const earlier = sum.functions.get(name) ?? { line, count: 0 };
      sum.functions.set(name, { name, line: Math.min(earlier.line, line), count: earlier.count + count });
    }
  }
  const files = [...sums].map(([path, { lines, functions }]) => ({
    path,
    lines: [...lines].map(([line, count]) => ({ line, count })).sort((a, b) => a.line - b.line),
    functions: [...functions.values()].sort((a, b) => a.line - b.line || compareText(a.name, b.name)),
  }));
  return { files: files.sort((a, b) => compareText(a.path, b.path)) };
}

const countHit = (items: readonly { readonly count: number }[]) =>
  items.filter(({ count }) => count > 0).length;

/** The format has no escapes, so a line break in a name would start a record of its own. */
const onOneLine = (text: string) => text.replace(/[\r\n]/g, " ");

/** Writes a tracefile for `genhtml` and `lcov`. */
export function formatLcov({ files }: Coverage): string {
  const records = files.flatMap(({ path, lines, functions }) => [
    "TN:",
    `SF:${onOneLine(path)}`,
    ...functions.map(({ name, line }) => `FN:${line},${onOneLine(name)}`),
    ...functions.map(({ name, count }) => `FNDA:${count},${onOneLine(name)}`),
    `FNF:${functions.length}`,
    `FNH:${countHit(functions)}`,
    ...lines.map(({ line, count }) => `DA:${line},${count}`),
    `LF:${lines.length}`,
    `LH:${countHit(lines)}`,
    "end_of_record",
  ]);
  return records.map((record) => `${record}\n`).join("");
}

/** Says in one line how many lines ran. */
export function summarizeCoverage({ files }: Coverage): string {
  const lines = files.flatMap((file) => file.lines);
  if (lines.length === 0)
    return "no line is covered, since no code that ran has debug information; build with -g";
  const hit = countHit(lines);
  // It rounds down, so that only whole coverage shows as 100%.
  return `${hit} of ${lines.length} lines ran (${(Math.floor((1000 * hit) / lines.length) / 10).toFixed(1)}%)`;
}
