/** Moves undefined bits between registers and memory. */

import type { AccessOperands, RegisterBits, Spans, WaveView } from "@gpu/emulator";
import { trailingZeros } from "../runs.ts";
import type { Origin } from "./origin.ts";
import type { RegisterShadow } from "./registers.ts";
import { lowBytes } from "./shadow.ts";
import { type Piece, piecesOf, type ShadowSpace } from "./spaces.ts";

/** One access by a wave, with the shadows on both of its sides. */
export interface Transfer {
  readonly wave: WaveView;
  readonly spans: Spans;
  readonly operands: AccessOperands;
  readonly registers: RegisterShadow;
  readonly memory: ShadowSpace;
  /** Describes this access as the first to read the byte at `address`. */
  originate(address: number, lane: number): Origin;
}

const EXCHANGES = new Set(["swap_b32", "swap_b64"]);
/** These are used to write part of a word whose other bits may mean nothing. */
const MASKINGS = new Set(["and_b32", "and_b64", "or_b32", "or_b64"]);

/** How far up its register byte number `position` of an operand is. */
const shiftOf = ({ bits }: RegisterBits, position: number) => trailingZeros(bits) + 8 * (position & 3);

/** A piece of an access, with its undefined bits. */
interface Content {
  readonly piece: Piece;
  readonly bits: number;
  readonly origin: Origin | undefined;
}

/** The pieces that a load finds undefined. */
function undefinedInMemory(transfer: Transfer): Content[] {
  const { spans, memory } = transfer;
  const found: Content[] = [];
  let fresh: Origin | undefined;
  for (const piece of piecesOf(spans)) {
    const bits = memory.read(piece);
    if (bits === 0) continue;
    const copied = memory.originAt(piece);
    if (!copied) fresh ??= transfer.originate(piece.address + (trailingZeros(bits) >> 3), piece.lane);
    found.push({ piece, bits, origin: copied ?? fresh });
  }
  return found;
}

/** Adds undefined bits to the result, which must be defined by now. */
function markResult({ spans, operands, registers }: Transfer, contents: readonly Content[]): void {
  for (const { piece, bits, origin } of contents) {
    const { lane, position } = piece;
    const result = operands.result[position >> 2];
    if (!result) continue;
    const isSign = operands.isSigned && position === spans.bytes - 1 && bits >= 0x80;
    const placed = ((isSign ? bits | ~0xff : bits) << shiftOf(result, position)) & result.bits;
    registers.write(result.register, lane, registers.read(result.register, lane) | placed, origin);
  }
}

export function load(transfer: Transfer): void {
  markResult(transfer, undefinedInMemory(transfer));
}

/** Every piece that a store writes. One that names no data writes defined bytes. */
export function storedContents({ spans, operands, registers }: Transfer): Content[] {
  const data = operands.data.flat();
  return piecesOf(spans).map((piece) => {
    const source = data[piece.position >> 2];
    if (!source) return { piece, bits: 0, origin: undefined };
    const bits = registers.read(source.register, piece.lane) >> shiftOf(source, piece.position);
    return { piece, bits: bits & lowBytes(piece.size), origin: registers.originOf(source.register) };
  });
}

export function store(transfer: Transfer): void {
  for (const { piece, bits, origin } of storedContents(transfer)) transfer.memory.write(piece, bits, origin);
}

/**
 * A loop that compares and swaps a whole word stands in for an atomic on a byte or a half. It branches on the rest of
 * the word too, to no effect.
 */
function excusePartlyWritten(expected: readonly RegisterBits[], { spans, registers }: Transfer): void {
  for (const { lane } of piecesOf(spans)) {
    for (const { register } of expected) {
      const [bits, origin] = [registers.read(register, lane), registers.originOf(register)];
      if (origin && bits !== 0 && bits !== -1) origin.isExcused = true;
    }
  }
}

export function update(transfer: Transfer): void {
  const { wave, spans, operands, registers, memory } = transfer;
  const { data, result, update = "" } = operands;
  const isExchange = EXCHANGES.has(update);
  const expected = isExchange ? undefined : data[1];
  if (expected) excusePartlyWritten(expected, transfer);
  const found = expected ? [] : undefinedInMemory(transfer);
  if (isExchange) store(transfer);
  else if (expected || MASKINGS.has(update)) memory.define(spans);
  else {
    for (const { piece, bits, origin } of storedContents(transfer))
      if (bits !== 0) memory.write(piece, bits | memory.read(piece), origin);
  }
  registers.define(result, wave);
  markResult(transfer, found);
}
