/**
 * After a plain stat of a pipe or a socket, Node 20's `realpathSync` stops following links, and imports through them
 * fail. A stat that gives bigints does not share its buffer, so whatever may be a pipe is looked at through these.
 */

import { type BigIntStats, fstatSync, lstatSync } from "node:fs";

export function statDescriptor(fd: number): BigIntStats {
  return fstatSync(fd, { bigint: true });
}

/** Does not follow a link. Returns nothing if there is no such entry. */
export function statEntry(path: Buffer): BigIntStats | undefined {
  return lstatSync(path, { bigint: true, throwIfNoEntry: false });
}
