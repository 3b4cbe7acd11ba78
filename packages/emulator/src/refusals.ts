/** Finds what the emulator would refuse in an image's kernels, without running them. */

import { type AmdgpuImage, type AmdgpuKernel, type Elf, type ElfSegment, ET, PT, STT } from "@gpu/codeobject";
import { extract, Rsrc2 } from "@gpu/codeobject/launch";
import {
  EMULATED_TARGETS,
  type Generation,
  generationOf,
  type Instruction,
  isDirect,
  type Operand,
} from "./isa/index.ts";
import { memo } from "./memo.ts";
import { whyStuck } from "./translate/index.ts";
import { decoderFor, packIsa } from "./variant.ts";

/** Something that stops a kernel on the emulator. An instruction does so only if a wave reaches it. */
export interface Refusal {
  /** The mnemonic, unless the kernel is refused as a whole. */
  readonly instruction: string | null;
  readonly message: string;
}

/** What one function holds. */
interface Contents {
  readonly refusals: ReadonlySet<Refusal>;
  readonly makesCalls: boolean;
}

/** What the translator looks at when it decides on an operand. Only control and cross-lane operations look at constants. */
function traitsOf(operand: Operand, seesConstants: boolean): string {
  if (operand.kind === "special") return operand.name;
  return operand.kind === "constant" && seesConstants ? String(operand.value) : operand.kind;
}

/** The translator refuses all the instructions that have one key, or none of them. */
function keyOf(instruction: Instruction): string {
  const { mnemonic, operation } = instruction;
  if (instruction.kind !== "alu") return mnemonic + instruction.kind;
  const seesConstants = (operation.kind === "control" && !isDirect(operation)) || operation.kind === "wave";
  const operands = [...instruction.dst, ...instruction.src].map((operand) =>
    traitsOf(operand, seesConstants),
  );
  return `${mnemonic} ${instruction.dpp !== undefined} ${operands}`;
}

/** Judges the instructions of one generation and wave size. Translating one is slow, so each kind is translated once. */
class Judge {
  readonly #variant: number;
  readonly #byKey = new Map<string, Refusal | null>();
  readonly #byInstruction = new WeakMap<Instruction, Refusal | null>();

  constructor(variant: number) {
    this.#variant = variant;
  }

  contentsOf(code: Int32Array): Contents {
    const decoder = decoderFor(this.#variant);
    const source = { fetch: (offset: number) => code[offset >> 2] };
    const refusals = new Set<Refusal>();
    let makesCalls = false;
    let offset = 0;
    for (let next = decoder.decode(source, offset); next; next = decoder.decode(source, offset)) {
      // Linkers pad with zeros, which are no instruction on RDNA.
      const refusal = code[offset >> 2] === 0 ? null : this.#refusalOf(next);
      if (refusal) refusals.add(refusal);
      const { flow } = next.operation;
      makesCalls ||= flow === "call" || flow === "indirectCall";
      offset += next.size;
    }
    return { refusals, makesCalls };
  }

  #refusalOf(instruction: Instruction): Refusal | null {
    let refusal = this.#byInstruction.get(instruction);
    if (refusal === undefined) {
      const key = keyOf(instruction);
      refusal = this.#byKey.get(key);
      if (refusal === undefined) refusal = this.#translate(instruction);
      this.#byKey.set(key, refusal);
      this.#byInstruction.set(instruction, refusal);
    }
    return refusal;
  }

  #translate(instruction: Instruction): Refusal | null {
    const stop = whyStuck(instruction, this.#variant);
    // A trap is what the program asks for, and it would trap on a GPU too.
    const isRefused = stop?.kind === "unsupported" || (stop && instruction.kind === "illegal");
    return isRefused ? { instruction: instruction.mnemonic, message: stop.message } : null;
  }
}

const judgeFor = memo((variant: number) => new Judge(variant));

/** Finds the code of kernels and other functions by the addresses at which they start. */
class Functions {
  readonly starts: readonly bigint[];
  readonly #elf: Elf;
  readonly #ends = new Map<bigint, bigint | undefined>();

  /** Assemblers often give a symbol no size, so a function without one ends where the next begins. */
  constructor(elf: Elf, entries: readonly bigint[]) {
    const symbols = elf.symbols.filter(({ type, defined }) => type === STT.FUNC && defined);
    this.#elf = elf;
    this.starts = [...new Set([...entries, ...symbols.map(({ value }) => value)])].sort((a, b) =>
      Number(a - b),
    );
    for (const [index, start] of this.starts.entries()) this.#ends.set(start, this.starts[index + 1]);
    for (const { value, size } of symbols) if (size > 0) this.#ends.set(value, value + BigInt(size));
  }

  readonly #contentsOf = memo((segment: ElfSegment) => this.#elf.contents(segment));

  /** It is empty if the image has nothing at that address. */
  codeAt(start: bigint): Int32Array {
    const holds = ({ type, address, fileSize }: ElfSegment) =>
      type === PT.LOAD && start >= address && start < address + BigInt(fileSize);
    const segment = this.#elf.segments.find(holds);
    if (!segment) return new Int32Array();
    const end = this.#ends.get(start);
    const bytes = this.#contentsOf(segment).subarray(
      Number(start - segment.address),
      end === undefined ? end : Number(end - segment.address),
    );
    return new Int32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2);
  }
}

const whole = (message: string): Refusal[] => [{ instruction: null, message }];

/**
 * Gives a function that lists what would be refused in one of the image's kernels. It reads all of the kernel's code,
 * reached or not. If the kernel makes calls, it also reads all of the image's functions that are not kernels.
 */
export function refusalsIn(image: AmdgpuImage): (kernel: AmdgpuKernel) => Refusal[] {
  const { processor } = image.targetId;
  const generation = generationOf(processor);
  if (!generation) return () => whole(`the emulator runs ${EMULATED_TARGETS}, but not ${processor}`);
  if (image.codeObjectVersion < 4) return () => whole("the emulator runs code objects from version 4 on");
  if (image.elf.type === ET.REL) return () => whole("the image is not linked");
  return refusalsOn(generation, image);
}

function refusalsOn(generation: Generation, image: AmdgpuImage): (kernel: AmdgpuKernel) => Refusal[] {
  const entryOf = ({ descriptor }: AmdgpuKernel) => descriptor.address + descriptor.kernelCodeEntryByteOffset;
  const entries = new Set(image.kernels.map(entryOf));
  const functions = new Functions(image.elf, [...entries]);
  const inCallees = memo((judge: Judge) =>
    functions.starts.flatMap((start) =>
      entries.has(start) ? [] : [...judge.contentsOf(functions.codeAt(start)).refusals],
    ),
  );
  return (kernel) => {
    if (extract(kernel.descriptor.computePgmRsrc2, Rsrc2.ENABLE_EXCEPTIONS))
      return whole("the kernel asks to trap on arithmetic exceptions, which is not emulated");
    const code = functions.codeAt(entryOf(kernel));
    if (code.length === 0) return whole("the image has no code at the kernel's entry");
    const judge = judgeFor(packIsa(generation, kernel.waveSize === 32 ? 32 : 64));
    const { refusals, makesCalls } = judge.contentsOf(code);
    const all = [...refusals, ...(makesCalls ? inCallees(judge) : [])];
    return [...new Map(all.map((refusal) => [refusal.message, refusal])).values()];
  };
}
