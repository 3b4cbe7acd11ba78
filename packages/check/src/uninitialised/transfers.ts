/** Moves undefined bits between registers and memory. */

import type { AccessOperands, RegisterBits, Spans, WaveView } from "@gpu/emulator";
import { trailingZeros } from "../runs.ts";
import type { Origin } from "./origin.ts";
import type { RegisterShadow } from "./registers.ts";
import { forEachElement, type ShadowSpace } from "./spaces.ts";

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

type Mark = (registers: RegisterShadow) => void;

/** Reads what a load finds undefined. The marks go into its result, which must be defined by then. */
function marksOf(transfer: Transfer): Mark[] {
  const { spans, operands, memory } = transfer;
  const marks: Mark[] = [];
  let fresh: Origin | undefined;
  forEachElement(spans, (address, lane) => {
    for (let byte = 0; byte < spans.bytes; byte++) {
      const position = spans.dataOffset + byte;
      const [bits, result] = [memory.read(address + byte, lane), operands.result[position >> 2]];
      if (bits === 0 || !result) continue;
      const isSign = operands.isSigned && byte === spans.bytes - 1 && bits >= 0x80;
      const placed = ((isSign ? bits | ~0xff : bits) << shiftOf(result, position)) & result.bits;
      let origin = memory.originAt(address + byte, lane);
      if (!origin) origin = fresh ??= transfer.originate(address + byte, lane);
      const { register } = result;
      marks.push((registers) =>
        registers.write(register, lane, registers.read(register, lane) | placed, origin),
      );
    }
  });
  return marks;
}

export function load(transfer: Transfer): void {
  for (const mark of marksOf(transfer)) mark(transfer.registers);
}

/** Visits each byte that a store writes, with its undefined bits. A store that names no data writes defined bytes. */
export function forEachStoredByte(
  { spans, operands, registers }: Transfer,
  visit: (address: number, lane: number, bits: number, origin: Origin | undefined) => void,
): void {
  const data = operands.data.flat();
  forEachElement(spans, (address, lane) => {
    for (let byte = 0; byte < spans.bytes; byte++) {
      const position = spans.dataOffset + byte;
      const source = data[position >> 2];
      const bits = source ? (registers.read(source.register, lane) >>> shiftOf(source, position)) & 0xff : 0;
      visit(address + byte, lane, bits, source && registers.originOf(source.register));
    }
  });
}

export function store(transfer: Transfer): void {
  const { memory } = transfer;
  forEachStoredByte(transfer, (address, lane, bits, origin) => memory.write(address, lane, bits, origin));
}

/**
 * A loop that compares and swaps a whole word stands in for an atomic on a byte or a half. It branches on the rest of
 * the word too, to no effect.
 */
function excusePartlyWritten(expected: readonly RegisterBits[], { spans, registers }: Transfer): void {
  forEachElement(spans, (_address, lane) => {
    for (const { register } of expected) {
      const [bits, origin] = [registers.read(register, lane), registers.originOf(register)];
      if (origin && bits !== 0 && bits !== -1) origin.isExcused = true;
    }
  });
}

export function update(transfer: Transfer): void {
  const { wave, spans, operands, registers, memory } = transfer;
  const { data, result, update = "" } = operands;
  const isExchange = EXCHANGES.has(update);
  const expected = isExchange ? undefined : data[1];
  if (expected) excusePartlyWritten(expected, transfer);
  const marks = expected ? [] : marksOf(transfer);
  if (isExchange) store(transfer);
  else if (expected || MASKINGS.has(update)) memory.define(spans);
  else {
    forEachStoredByte(transfer, (address, lane, bits, origin) => {
      if (bits !== 0) memory.write(address, lane, bits | memory.read(address, lane), origin);
    });
  }
  registers.define(result, wave);
  for (const mark of marks) mark(registers);
}
