/** Describes a decoded instruction as a probe sees it. */

import type {
  AluInstruction,
  Counter,
  Instruction,
  MemoryInstruction,
  Operand,
  Traffic,
  Traits,
} from "../isa/index.ts";
import { isHalf } from "../isa/operands.ts";
import { Slot } from "../layout.ts";
import { memo } from "../memo.ts";
import { laneMeanings, scalarMeanings } from "../semantics/index.ts";
import { asScalar, NotEmulated } from "../semantics/vocabulary.ts";
import { bitsOf } from "../translate/instructions/operands.ts";
import { THIS_HOST } from "../translate/key.ts";
import { isIndexed } from "../translate/region/runs.ts";
import { isVector, registerOf, slotOf } from "../translate/register-numbers.ts";
import { Scalar } from "../values/index.ts";
import { isSkipped, type Variant } from "../variant.ts";
import { type AccessOperands, type Completion, Register, type RegisterBits, type Step } from "./run.ts";

const ALL_BITS = -1;
const VGPRS = 256;

const SCALAR_NAMES: Readonly<Record<number, string>> = {
  [Slot.vcc]: "vcc_lo",
  [Slot.vcc + 1]: "vcc_hi",
  [Slot.m0]: "m0",
  [Slot.exec]: "exec_lo",
  [Slot.exec + 1]: "exec_hi",
  [Slot.flatScratch]: "flat_scratch_lo",
  [Slot.flatScratch + 1]: "flat_scratch_hi",
  [Slot.xnackMask]: "xnack_mask_lo",
  [Slot.xnackMask + 1]: "xnack_mask_hi",
  [Slot.scc]: "scc",
};

function nameOf(register: number): string {
  const vector = register - Register.firstVector;
  if (vector >= 0) return vector < VGPRS ? `v${vector}` : `a${vector - VGPRS}`;
  return SCALAR_NAMES[register] ?? (register < Slot.ttmp ? `s${register}` : `ttmp${register - Slot.ttmp}`);
}

const whole = memo(
  (register: number): RegisterBits => ({ register, bits: ALL_BITS, name: nameOf(register) }),
);
const wholeFrom = (first: number, dwords: number) =>
  Array.from({ length: dwords }, (_, dword) => whole(first + dword));

function dwordsOf(operand: Operand | undefined, bits = ALL_BITS): RegisterBits[] {
  if (!operand) return [];
  const first = isVector(operand) ? Register.firstVector + registerOf(operand) : slotOf(operand);
  if (first === undefined) return [];
  return bits === ALL_BITS ? wholeFrom(first, operand.dwords) : [{ ...whole(first), bits }];
}

const maskOf = ({ part }: Operand) => part && (2 ** part.bits - 1) << part.shift;

function readFrom(operand: Operand, { waveSize }: Variant): RegisterBits[] {
  if (operand.kind === "special" && operand.name === "vccz") return wholeFrom(Slot.vcc, waveSize / 32);
  return dwordsOf(operand, maskOf(operand) ?? (isHalf(operand) ? 0xffff : ALL_BITS));
}

const writtenTo = (operand: Operand | undefined) =>
  dwordsOf(operand, operand?.part?.rest === "preserve" ? maskOf(operand) : ALL_BITS);

function sourceOf(operand: Operand, variant: Variant): (RegisterBits | number)[] {
  if (operand.kind !== "constant") return readFrom(operand, variant);
  return Array.from({ length: operand.dwords }, (_, dword) =>
    Number(BigInt.asIntN(32, operand.value >> BigInt(32 * dword))),
  );
}

/** The table does not say which scalar operations use `scc` or their destination, but their meanings show it. */
function unnamedOperands(instruction: AluInstruction, { traits, mode }: Variant) {
  const { operation, dst, src } = instruction;
  const reads: RegisterBits[] = [];
  const writes: RegisterBits[] = [];
  if (operation.kind !== "scalar") return { reads, writes };
  const width = (operand: Operand | undefined) => (operand ? bitsOf(operand) : 32);
  const read = (registers: RegisterBits[]) => {
    reads.push(...registers);
    return Scalar.of(0, registers.length === 2 ? 64 : 32);
  };
  const exec = wholeFrom(Slot.exec, width(dst[0]) / 32);
  const { name, borrows } = operation;
  try {
    const result = (borrows ? asScalar(laneMeanings.of(borrows)) : scalarMeanings.of(name))({
      instruction,
      traits,
      mode,
      host: THIS_HOST,
      source: (index) => Scalar.of(0, width(src[index])),
      destination: () => read(dwordsOf(dst[0])).resize(width(dst[0])),
      scc: () => read([whole(Slot.scc)]),
      exec: () => read(exec),
    });
    if (result.scc) writes.push(whole(Slot.scc));
    if (result.exec) writes.push(...exec);
  } catch (error) {
    // A wave stops at such an instruction, so it uses nothing.
    if (!(error instanceof NotEmulated)) throw error;
  }
  return { reads, writes };
}

function roleOf(instruction: AluInstruction): Step["role"] {
  const { kind, flow, implicit } = instruction.operation;
  if (flow === "branch") return "branch";
  if (flow === "indirectJump" || flow === "indirectCall") return "jump";
  return kind !== "control" || (implicit === "m0" && flow === "next") ? "computation" : "other";
}

type Uses = Omit<Step, "mnemonic">;

const NO_USES: Uses = { role: "other", reads: [], writes: [], sources: [], isLaneWise: true };

/** Several instructions are the halves of a dual one. */
function aluUses(halves: readonly [AluInstruction, ...AluInstruction[]], variant: Variant): Uses {
  const [first] = halves;
  const unnamed = unnamedOperands(first, variant);
  const sources = halves.flatMap(({ src }) => src);
  const { kind } = first.operation;
  return {
    role: roleOf(first),
    reads: [...sources.flatMap((operand) => readFrom(operand, variant)), ...unnamed.reads],
    writes: [...halves.flatMap(({ dst }) => dst.flatMap(writtenTo)), ...unnamed.writes],
    sources: sources.map((operand) => sourceOf(operand, variant)),
    isLaneWise: (kind === "lane" || kind === "scalar" || kind === "control") && !first.dpp,
  };
}

/** Names the registers of a load, a store or an atomic, as its step does. */
export function accessOperandsOf(instruction: MemoryInstruction): AccessOperands {
  const { operation, base, index, scalarOffset, dst } = instruction;
  const { bytes = 4, signed = false, update } = operation.memory ?? {};
  const usesM0 = (instruction.space === "lds" && !instruction.address) || instruction.intoLds;
  const address = [base, instruction.address, index, scalarOffset].flatMap((operand) => dwordsOf(operand));
  if (usesM0) address.push(whole(Slot.m0));
  const data = instruction.data.map((operand) =>
    dwordsOf(operand, bytes < 4 ? (256 ** bytes - 1) << (operand.part?.shift ?? 0) : ALL_BITS),
  );
  return { address, data, result: writtenTo(dst), isSigned: signed, update };
}

function memoryUses(instruction: MemoryInstruction): Uses {
  const access = accessOperandsOf(instruction);
  const reads = [...access.address, ...access.data.flat()];
  return { role: "access", reads, writes: access.result, sources: [], isLaneWise: true, access };
}

/** gfx12 gives each counter a wait of its own, with a field of six bits. */
const SEPARATE_WAIT_BITS = 6;

function capacityOf(counter: Counter, { combinedWait }: Traits): number {
  const fields = combinedWait === "idle" ? undefined : combinedWait[counter];
  return 2 ** (fields?.reduce((bits, [high, low]) => bits + high - low + 1, 0) ?? SEPARATE_WAIT_BITS) - 1;
}

function trafficOf(instruction: Instruction): readonly Traffic[] | undefined {
  if (instruction.kind === "fence" && instruction.fence.cache === "vector")
    return [instruction.fence.invalidates ? "load" : "store"];
  const returns = instruction.kind === "memory" && instruction.dst !== undefined;
  return instruction.operation.traffic?.map((kind) => (kind === "store" && returns ? "load" : kind));
}

function completionOf(instruction: Instruction, { traits }: Variant): Completion | undefined {
  const traffic = trafficOf(instruction);
  const counters = traffic?.map((kind) => traits.counters[kind]);
  return (
    counters && {
      counters: counters.map((counter) => ({ counter, capacity: capacityOf(counter, traits) })),
      isInOrder: !traffic?.includes("scalar"),
    }
  );
}

/** The whole of `m0` is the index, or its low byte is, or it has a field for the source and one for the destination. */
function indexed(step: Step, m0: number): Step {
  const offsets = [...new Set([0, m0 & 0xff, m0 & 0x3ff, (m0 >> 16) & 0x3ff])];
  const reach = (operands: readonly RegisterBits[]) =>
    operands.flatMap(({ register }) => {
      const end = register < Register.firstVector ? Slot.ttmp : Register.count;
      return offsets.flatMap((offset) =>
        offset === 0 || register + offset < end ? whole(register + offset) : [],
      );
    });
  return {
    ...step,
    reads: [...reach(step.reads), whole(Slot.m0)],
    writes: reach(step.writes),
    isLaneWise: false,
  };
}

function usesOf(instruction: Instruction, variant: Variant): Uses {
  if (instruction.kind === "alu") return aluUses([instruction], variant);
  if (instruction.kind === "dual") return aluUses(instruction.halves, variant);
  if (instruction.kind === "memory") return memoryUses(instruction);
  return instruction.kind === "wait" ? { ...NO_USES, waitsFor: instruction.limits } : NO_USES;
}

export function describeStep(instruction: Instruction, variant: Variant): Step {
  const { mnemonic } = instruction;
  if (isSkipped(instruction, variant)) return { mnemonic, ...NO_USES };
  const completion = completionOf(instruction, variant);
  const step = { mnemonic, ...usesOf(instruction, variant), ...(completion && { completion }) };
  const hasIndex = step.role === "computation" && isIndexed(instruction, variant);
  return hasIndex ? { ...step, indexedBy: (m0) => indexed(step, m0) } : step;
}
