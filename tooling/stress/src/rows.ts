/** The `rows` mode of abuse.c, which keeps a ledger of how many rows printf has accepted. */
import { statSync } from "node:fs";
import { excerpt } from "./child.ts";
import type { Rig } from "./rig.ts";

export const ROW_BYTES = 10_000;
export const ENDLESS = -1;
/** What Linux holds in a pipe. */
export const PIPE_BYTES = 65536;

export function rowsCommand(rig: Rig, count: number): string[] {
  return [rig.target.images.abuse, "rows", `${count}`, rig.path("ledger")];
}

export function rowsAccepted(rig: Rig): number {
  return statSync(rig.path("ledger"), { throwIfNoEntry: false })?.size ?? 0;
}

/** Throws unless `text` is how the rows begin, and has at least this many bytes. */
export function checkRows(text: string, leastBytes: number): void {
  for (let at = 0; at < text.length; at += ROW_BYTES) {
    const found = text.slice(at, at + ROW_BYTES);
    const row = `${String(at / ROW_BYTES).padStart(ROW_BYTES - 1, "0")}\n`;
    if (!row.startsWith(found)) throw new Error(`row ${at / ROW_BYTES} is ${excerpt(found, 40)}`);
  }
  if (text.length < leastBytes) throw new Error(`only ${text.length} of ${leastBytes} bytes arrived`);
}

/** Throws unless `text` has every row that the program knows to have been accepted, and no part of one. */
export function checkNoRowLost(rig: Rig, text: string): void {
  checkRows(text, Math.max(rowsAccepted(rig), Math.ceil(text.length / ROW_BYTES), 1) * ROW_BYTES);
}
