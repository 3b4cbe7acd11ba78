/**
 * Finds which bits of a computation's results are undefined, by experiment. The instruction is carried out several
 * times on a copy of the wave, with other values in its undefined bits each time, and the bits that come out
 * differently are undefined. So masks, selects, shifts and moves between lanes need no rules of their own, and a bit
 * is called undefined only if it has been seen to depend on an undefined one.
 */

import type { RegisterBits, Rehearsal, Step } from "@gpu/emulator";
import { trailingZeros } from "../runs.ts";
import { isVector, type RegisterShadow } from "./registers.ts";

/** One lane of a register, with what it really holds before the instruction. */
interface Cell {
  readonly register: number;
  readonly lane: number;
  /** Where it is in the rehearsal. */
  readonly index: number;
  readonly before: number;
}

interface Input extends Cell {
  readonly undefinedBits: number;
  /** The position of its register among the tainted ones. */
  readonly rank: number;
}

interface Output extends Cell {
  after: number;
  differences: number;
}

type Filling = (input: Input) => number;

/** Between them these are very high and very low as bytes, shorts, ints and floats, with and without a sign. */
const EXTREMES = [0x7f7f7f7f, 0x80808080, 0xfefefefe, 0x01010101];

/** The extremes go round the registers in turn, so that two undefined values also come in either order. */
const FILLINGS: readonly Filling[] = [
  () => 0,
  () => -1,
  ...EXTREMES.map(
    (_, turn): Filling =>
      (input) =>
        EXTREMES[(turn + input.rank) % EXTREMES.length] as number,
  ),
];

/** No fixed value would show that a test for equality can come out true, so this copies the other side. */
function copyingOtherSource(
  [left = [], right = []]: Step["sources"],
  rehearsal: Rehearsal,
  inputs: readonly Input[],
) {
  const read = (dword: RegisterBits | number, lane: number) => {
    if (typeof dword === "number") return dword;
    const word = rehearsal.words[rehearsal.indexOf(dword.register) + (isVector(dword.register) ? lane : 0)];
    return (word as number) >>> trailingZeros(dword.bits);
  };
  const fill = ({ register, lane, before }: Input) => {
    for (const [own, other] of [[left, right] as const, [right, left] as const]) {
      const position = own.findIndex((dword) => typeof dword !== "number" && dword.register === register);
      const [mine, theirs] = [own[position], other[position]];
      if (typeof mine === "object" && theirs !== undefined)
        return read(theirs, lane) << trailingZeros(mine.bits);
    }
    return before;
  };
  const values = new Map(inputs.map((input) => [input, fill(input)]));
  return (input: Input) => values.get(input) as number;
}

const registersOf = (operands: readonly RegisterBits[]) => [
  ...new Set(operands.map(({ register }) => register)),
];

/**
 * Carries out the step at `position` in the rehearsal, and updates the shadow of its results in the first `lanes`
 * lanes. A result is an input too, since the instruction may leave some of it as it was.
 */
export function tryOut(
  step: Step,
  position: number,
  rehearsal: Rehearsal,
  shadow: RegisterShadow,
  lanes: number,
) {
  const { words } = rehearsal;
  const inputs: Input[] = [];
  const outputs: Output[] = [];
  const written = registersOf(step.writes);
  let rank = 0;
  for (const register of registersOf([...step.reads, ...step.writes])) {
    const [first, isWritten] = [rehearsal.indexOf(register), written.includes(register)];
    if (!isWritten && !shadow.isTainted(register)) continue;
    for (let lane = 0; lane < (isVector(register) ? lanes : 1); lane++) {
      const index = first + lane;
      const [before, undefinedBits] = [words[index] as number, shadow.read(register, lane)];
      if (undefinedBits !== 0) inputs.push({ register, lane, index, before, undefinedBits, rank });
      if (isWritten) outputs.push({ register, lane, index, before, after: 0, differences: 0 });
    }
    if (shadow.isTainted(register)) rank++;
  }
  const mayCompare = step.sources.length === 2 && written.some((register) => !isVector(register));
  const fillings = mayCompare ? [...FILLINGS, copyingOtherSource(step.sources, rehearsal, inputs)] : FILLINGS;

  rehearsal.execute(position);
  for (const output of outputs) output.after = words[output.index] as number;
  for (const fill of fillings) {
    for (const { index, before } of outputs) words[index] = before;
    for (const input of inputs)
      words[input.index] = (input.before & ~input.undefinedBits) | (fill(input) & input.undefinedBits);
    rehearsal.execute(position);
    for (const output of outputs) output.differences |= (words[output.index] as number) ^ output.after;
    if (outputs.every(({ differences }) => differences === -1)) break;
  }
  for (const { index, before } of inputs) words[index] = before;
  for (const { index, after } of outputs) words[index] = after;
  return outputs;
}
