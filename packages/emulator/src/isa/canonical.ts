/** Turns an instruction as LLVM writes it into the one form that its operation has, with no implicit operands. */
import { signExtend } from "./bits.ts";
import type {
  AluInstruction,
  Instruction,
  MemoryInstruction,
  Operand,
  WaitInstruction,
} from "./instruction.ts";
import { constant, DWORD, half, isPacked, laneMask, QWORD, special } from "./operands.ts";
import { type Counter, isDirect, type Operation, type WaitFields } from "./operation.ts";
import type { Target } from "./targets.ts";
import { TRAITS } from "./traits.ts";

function mapConstants(operands: readonly Operand[], map: (value: number) => number): Operand[] {
  return operands.map((operand) =>
    operand.kind === "constant" ? constant(map(Number(operand.value))) : operand,
  );
}

/** A destination, as the source that an accumulating instruction also reads. */
function readBack({ part, ...operand }: Operand): Operand {
  if (isPacked(operand)) {
    return {
      ...operand,
      elements: [
        { index: 0, neg: false },
        { index: 1, neg: false },
      ],
    };
  }
  return part?.shift ? { ...operand, part: { ...part, rest: "zero" } } : operand;
}

function inBothHalves(operand: Operand): Operand {
  return operand.kind === "constant" ? { ...operand, value: (operand.value & 0xffffn) * 0x1_0001n } : operand;
}

function withoutSigns({ abs, neg, elements, ...operand }: Operand): Operand {
  if (!elements) return operand;
  const [low, high] = elements;
  return {
    ...operand,
    elements: [
      { ...low, neg: false },
      { ...high, neg: false },
    ],
  };
}

function implicitSource(register: NonNullable<Operation["implicit"]>, target: Target): Operand {
  return register === "vcc" || register === "exec"
    ? special(`${register}_lo`, laneMask(target))
    : special(register, DWORD);
}

function sourcesOf({ operation, form, size, dst, src }: AluInstruction, target: Target): readonly Operand[] {
  let sources = src;
  if (form.repeatsInlineConstant && size === 4) sources = sources.map(inBothHalves);
  if (form.signedImmediate) sources = mapConstants(sources, (value) => signExtend(value, 16));
  if (isDirect(operation)) sources = mapConstants(sources, (dwords) => 4 * signExtend(dwords, 16));
  if (form.ignoresSigns) sources = sources.map(withoutSigns);
  if (form.updatesDestination) sources = [...dst, ...sources];
  if (form.accumulates || form.swaps) sources = [...sources, ...dst.map(readBack)];
  const implicit = form.readsVcc ? "vcc" : operation.implicit;
  return implicit ? [...sources, implicitSource(implicit, target)] : sources;
}

function destinationsOf({ form, dst, src }: AluInstruction, target: Target): readonly Operand[] {
  if (form.writesExec) return [...dst, special("exec_lo", laneMask(target))];
  if (!form.swaps) return dst;
  const part = dst[0]?.part;
  return [
    ...dst,
    ...src.map((other) => (part ? { ...other, part: { ...part, shift: other.part?.shift ?? 0 } } : other)),
  ];
}

function canonicalAlu(instruction: AluInstruction, target: Target): AluInstruction {
  const dst = destinationsOf(instruction, target);
  const src = sourcesOf(instruction, target);
  if (dst === instruction.dst && src === instruction.src) return instruction;
  return {
    ...instruction,
    dst,
    src,
    ...(instruction.form.signsInNeg && {
      signedSources: instruction.src.map(({ elements }) => elements?.[0].neg === true),
    }),
  };
}

function waitFieldsOf({ waits = {} }: Operation, { generation }: Target): WaitFields {
  const { combinedWait, counters } = TRAITS[generation];
  const fields = waits === "combined" ? combinedWait : waits;
  return fields === "idle"
    ? Object.fromEntries(Object.values(counters).map((counter) => [counter, []]))
    : fields;
}

function canonicalWait(
  { operation, form, mnemonic, size, src }: AluInstruction,
  target: Target,
): WaitInstruction {
  const last = src.at(-1);
  const immediate = last?.kind === "constant" ? Number(last.value) : 0;
  const limits: { [counter in Counter]?: number } = {};
  for (const [counter, fields] of Object.entries(waitFieldsOf(operation, target))) {
    let [limit, range] = [0, 1];
    for (const [high, low] of fields) {
      const values = 2 << (high - low);
      limit += ((immediate >> low) & (values - 1)) * range;
      range *= values;
    }
    // A counter cannot pass the largest value of its field, so that value waits for nothing.
    if (range === 1 || limit < range - 1) limits[counter as Counter] = limit;
  }
  const [added] = src.slice(0, -1).filter((operand) => operand.kind !== "special" || operand.name !== "null");
  return { kind: "wait", operation, form, mnemonic, size, limits, ...(added && { added }) };
}

/** The two values of a compare-and-swap that names them as one register tuple. */
function halvesOf(pair: Operand): Operand[] {
  const shape = pair.dwords === 2 ? DWORD : QWORD;
  const first = { ...pair, ...shape };
  return [first, "index" in first ? { ...first, index: first.index + shape.dwords } : first];
}

function canonicalAccess(instruction: MemoryInstruction, { correctsErrors }: Target): MemoryInstruction {
  const { form, dst, data } = instruction;
  if (form.expectedFirst) return { ...instruction, data: data.toReversed() };
  if (form.pairedData) {
    const values = data.flatMap(halvesOf);
    const [{ type, dwords } = DWORD] = values;
    return { ...instruction, data: values, ...(dst && { dst: { ...dst, type, dwords } }) };
  }
  if (!form.lowHalf && !form.highHalf) return instruction;
  const isHigh = form.highHalf === true;
  if (dst)
    return { ...instruction, dst: { ...dst, part: half(isHigh, correctsErrors ? "zero" : "preserve") } };
  return { ...instruction, data: data.map((value) => ({ ...value, part: half(isHigh, "zero") })) };
}

/** Some operations have a memory encoding, but touch no memory. Their sources are the address, the data and the offset. */
function canonicalMemory(instruction: MemoryInstruction, target: Target): Instruction {
  const { operation, form, mnemonic, size, dst, address, data, offset, scope } = instruction;
  if (operation.memory) return canonicalAccess(instruction, target);
  const decoded = { operation, form, mnemonic, size };
  if (operation.fence) return { kind: "fence", ...decoded, fence: { scope, ...operation.fence } };
  const src = [...(address ? [address] : []), ...data, constant(offset)];
  if (operation.implicit) src.push(implicitSource(operation.implicit, target));
  return { kind: "alu", ...decoded, dst: dst ? [dst] : [], src };
}

export function canonicalize(instruction: Instruction, target: Target): Instruction {
  const { operation, form, mnemonic, size } = instruction;
  if (operation.kind === "illegal" || operation.kind === "hint")
    return { kind: operation.kind, operation, form, mnemonic, size };
  if (instruction.kind === "memory") return canonicalMemory(instruction, target);
  if (instruction.kind === "alu")
    return operation.waits ? canonicalWait(instruction, target) : canonicalAlu(instruction, target);
  if (instruction.kind !== "dual") return instruction;
  const [x, y] = instruction.halves;
  return { ...instruction, halves: [canonicalAlu(x, target), canonicalAlu(y, target)] };
}
