/** The one place where findings become text. Names and paths come from the image, so they are escaped. */

import { escapeText } from "@gpu/codeobject";
import type { StackFrame } from "@gpu/emulator";
import type { Finding, MemoryObject, Site } from "./finding.ts";
import { counted, describeObject, hex } from "./words.ts";

/** A longer backtrace shows this many frames at either end. */
const FRAMES_AT_EACH_END = 12;

/** One finding, as a sanitizer would print it. Its last line has no line break. */
export function describeFinding({ kind, message, sites, address, object, remedy, count }: Finding): string {
  return [
    `${kind}: ${message}${count > 1 ? ` (${count} times)` : ""}`,
    ...sites.flatMap(describeSite),
    ...(object ? [describePlace(object, address)] : []),
    `hint: ${remedy}`,
  ]
    .map((line) => escapeText(line))
    .join("\n  ");
}

/** Such as "3 findings: 2 data-race, 1 use-after-free". */
export function summarizeFindings(findings: readonly Finding[]): string {
  const counts = new Map<string, number>();
  for (const { kind } of findings) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const kinds = [...counts].map(([kind, count]) => `${count} ${kind}`);
  return findings.length > 0 ? `${counted(findings.length, "finding")}: ${kinds.join(", ")}` : "no findings";
}

/** Every finding and then their summary, with `prefix` before each and an empty line between them. */
export function describeFindings(findings: readonly Finding[], prefix = ""): string {
  return [...findings.map(describeFinding), summarizeFindings(findings)]
    .map((text) => prefix + text)
    .join("\n\n");
}

/** Such as "write of 4 bytes by thread (1, 0, 0) of block (0, 0, 0) in kernel scan". */
export function describeActor({ action, location: { kernel, block, thread } }: Site): string {
  return `${action} by thread (${thread.join(", ")}) of block (${block.join(", ")}) in kernel ${kernel}`;
}

function describePlace(object: MemoryObject, address = object.address): string {
  const word = object.kind === "lds" || object.kind === "stack" ? "offset" : "address";
  const isInside = address >= object.address && address - object.address < object.size;
  return `${word} ${hex(address)} is ${isInside ? "in" : "near"} ${describeObject(object)} at ${hex(object.address)}`;
}

function describeSite(site: Site): string[] {
  const lines = site.location.frames.map((frame, depth) => `#${depth} ${describeFrame(frame)}`);
  const excess = lines.length - 2 * FRAMES_AT_EACH_END;
  if (excess > 1) lines.splice(FRAMES_AT_EACH_END, excess, `... ${excess} more`);
  return [`${describeActor(site)}:`, ...lines.map((line) => `  ${line}`)];
}

function describeFrame({ pc, function: name, offset, file, line, column }: StackFrame): string {
  if (file === undefined)
    return offset === undefined ? (name ?? hex(pc)) : `${name ?? "image"}+${hex(offset)}`;
  const position = line ? [file, line, ...(column ? [column] : [])].join(":") : file;
  return name === undefined ? position : `${name} ${position}`;
}
