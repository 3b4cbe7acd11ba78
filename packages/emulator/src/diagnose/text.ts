/** The one place where locations become text. Names and paths come from the image, so they are escaped. */

import { escapeText } from "@gpu/codeobject";
import type { Dim3 } from "../grid.ts";
import { counted, hex } from "../numbers.ts";
import type { StackFrame, ThreadLocation } from "./location.ts";

/** A longer backtrace shows this many lines at either end. */
const LINES_AT_EACH_END = 12;

const triple = (values: Dim3) => `(${values.join(", ")})`;

const threadOf = ({ block, thread }: ThreadLocation) => `block ${triple(block)}, thread ${triple(thread)}`;

function codeOf({ pc, function: name, offset }: StackFrame): string {
  return offset === undefined ? hex(pc) : `${escapeText(name ?? "image")}+${hex(offset)}`;
}

function sourceOf(frame: StackFrame): string {
  const { file, line, function: name } = frame;
  if (file === undefined) return codeOf(frame);
  return escapeText(`${file}${line ? `:${line}` : ""}${name === undefined ? "" : ` in ${name}`}`);
}

/** The function that the thread is really in, whatever was inlined into it. */
const innermostCode = ({ frames }: ThreadLocation) =>
  codeOf(frames.find(({ inlined }) => !inlined) as StackFrame);

/** Follows a line that has named the innermost code, so it starts there only if it has the source to add. */
function backtrace({ frames, unrecordedCalls }: ThreadLocation): string[] {
  const lines = frames.map((frame, depth) => {
    const relation = depth === 0 ? "at" : frames[depth - 1]?.inlined ? "inlined at" : "called from";
    return `${relation} ${sourceOf(frame)}`;
  });
  if (unrecordedCalls) {
    const firstCaller = frames.findIndex(({ inlined }) => !inlined) + 1;
    lines.splice(firstCaller, 0, `called through ${counted(unrecordedCalls, "frame")}, too deep to record`);
  }
  return shorten(foldRepeats(frames[0]?.file === undefined ? lines.slice(1) : lines));
}

function foldRepeats(lines: readonly string[]): string[] {
  const runs: { line: string; count: number }[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.line === line) last.count++;
    else runs.push({ line, count: 1 });
  }
  return runs.map(({ line, count }) => (count > 1 ? `${line} (${count} times)` : line));
}

function shorten(lines: string[]): string[] {
  const excess = lines.length - 2 * LINES_AT_EACH_END;
  return excess > 1 ? lines.toSpliced(LINES_AT_EACH_END, excess, `... ${excess} more`) : lines;
}

export function describeThread(location: ThreadLocation): string[] {
  const kernel = escapeText(location.kernel);
  return [
    `in kernel ${kernel}, at ${innermostCode(location)}, ${threadOf(location)}`,
    ...backtrace(location),
  ];
}

/** Describes `count` waves that are all where `location` is. `doing` leads up to the place, as "at" does. */
export function describeWaves(count: number, doing: string, location: ThreadLocation): string[] {
  const waves = `${counted(count, "wave")} of kernel ${escapeText(location.kernel)}`;
  const who = `${count > 1 ? "such as " : ""}${threadOf(location)}`;
  return [
    `${waves} ${doing} ${innermostCode(location)}: ${who}`,
    ...backtrace(location).map((line) => `  ${line}`),
  ];
}
