// Decides which existing files an output must not replace. A flag whose file name was left out takes the next word.
import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from "node:fs";
import { CodeObjectError, readImage } from "@gpu/codeobject";

const SNIFFED_BYTES = 64 * 1024;

/** Whether `other`, a path or a descriptor, is `file`, through whatever links. */
export function isSameFile(file: Stats, other: string | number): boolean {
  try {
    const { dev, ino } = typeof other === "number" ? fstatSync(other) : statSync(other);
    return dev === file.dev && ino === file.ino;
  } catch {
    // A program's arguments count as inputs, and most of them name no file.
    return false;
  }
}

/** Says what the file at `path` is, if it is of a kind that no report or result should replace. */
export function protectedKind(path: string): string | undefined {
  const buffer = Buffer.alloc(SNIFFED_BYTES);
  const fd = openSync(path, "r");
  try {
    const start = buffer.subarray(0, readSync(fd, buffer));
    if (isBinary(start)) return "a program or a GPU binary";
    if (/^#! ?\//.test(start.toString("latin1", 0, 4))) return "a script";
    return isManifest(start) ? "a manifest of tests" : undefined;
  } finally {
    closeSync(fd);
  }
}

function isBinary(start: Buffer): boolean {
  // A kernel's earlier result could match a signature of under four bytes by chance, such as Windows' "MZ".
  if (start.length < 4 || start.toString("latin1", 0, 2) === "MZ") return false;
  try {
    readImage(start);
    return true;
  } catch (error) {
    if (!(error instanceof CodeObjectError)) throw error;
    return error.code !== "UNKNOWN_FORMAT";
  }
}

/** It does not parse, since a manifest with a mistake in it is as precious. Without its zeros, UTF-16 reads too. */
function isManifest(start: Buffer): boolean {
  return /"tests"\s*:\s*\[/.test(start.toString("latin1").replaceAll("\0", ""));
}
