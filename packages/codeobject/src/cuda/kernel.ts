import { STT } from "../elf/constants.ts";
import type { ElfFile } from "../elf/elf.ts";
import type { ElfSymbol } from "../elf/symbol.ts";
import { corrupt } from "../error.ts";
import { checkKernelCount } from "../limits.ts";
import type { Reader } from "../reader.ts";
import { type Attribute, EIATTR, readAttributes } from "./attributes.ts";

/** Where one of an NVIDIA kernel's parameters lies among its argument bytes. */
export interface CubinParameter {
  readonly offset: number;
  readonly size: number;
}

/** A kernel of an NVIDIA image. */
export interface CubinKernel {
  readonly name: string;
  readonly waveSize: 32;
  readonly arguments: readonly CubinParameter[];
  /** Where the last parameter ends. */
  readonly explicitArgumentBytes: number;
  readonly registers: number;
  /** Static shared memory for each block. Once linked for sm_90 or later, it counts the system's 1 KiB. */
  readonly sharedBytes: number;
  readonly localBytes: number;
  /** The size of each constant bank that is this kernel's own. Bank 0 holds the parameters. */
  readonly constantBytes: Readonly<Record<number, number>>;
  /** Stack for each thread, calls included. Absent if it has no bound, or until the cubin is linked. */
  readonly stackBytes: number | undefined;
  /** The kernel's own stack frame. */
  readonly frameBytes: number | undefined;
  /** Instructions that spill or refill a register. Absent if the compiler may not have marked them. */
  readonly spillInstructions: number | undefined;
  /** From `__launch_bounds__`, `.maxntid` or `.reqntid`. */
  readonly maxThreadsPerBlock: number | undefined;
  /** From `.reqntid`. */
  readonly requiredThreads: readonly number[] | undefined;
  readonly barriers: number;
}

const STO_CUDA_ENTRY = 0x10;
const UNBOUNDED_STACK = 0xffffffff;
const ANNOTATION_SPILL_REFILL = 1;
/** CUDA 12.9, the earliest release that we have seen mark its spills. */
const MARKS_SPILLS_SINCE = 129;
const CONSTANT_BANKS = 18;

/** `.nv.info` holds records of a symbol's index and a figure. Returns them by attribute, then by index. */
function readFigures(elf: ElfFile): Map<number, Map<number, number>> {
  const wanted = [EIATTR.REGCOUNT, EIATTR.FRAME_SIZE, EIATTR.MIN_STACK_SIZE];
  const figures = new Map<number, Map<number, number>>(wanted.map((id) => [id, new Map()]));
  const section = elf.section(".nv.info");
  for (const { id, value } of section ? readAttributes(elf.open(section)) : []) {
    figures.get(id)?.set(value.u32(0, "function index"), value.u32(4, "function attribute"));
  }
  return figures;
}

function readParameters(attributes: readonly Attribute[]): CubinParameter[] {
  return attributes
    .filter(({ id }) => id === EIATTR.KPARAM_INFO || id === EIATTR.KPARAM_INFO_V2)
    .map(({ id, value }) => ({
      offset: value.u16(6, "parameter offset"),
      // The second form came with parameter lists of more than 4 KiB.
      size:
        id === EIATTR.KPARAM_INFO ? value.u32(8, "parameter size") >>> 18 : value.u16(8, "parameter size"),
    }))
    .sort((a, b) => a.offset - b.offset);
}

function countSpills(attributes: readonly Attribute[]): number | undefined {
  let spills = 0;
  for (const { id, value } of attributes) {
    if (id !== EIATTR.ANNOTATIONS) continue;
    for (let at = 0; at + 8 <= value.size; at += 8) {
      // Other kinds of annotation have other sizes, so nothing after one can be counted.
      if (value.u32(at, "annotation kind") !== ANNOTATION_SPILL_REFILL) return undefined;
      spills++;
    }
  }
  return spills;
}

const blockShape = (value: Reader | undefined) => value && [0, 4, 8].map((at) => value.u32(at, "block size"));

export function readKernels(elf: ElfFile): CubinKernel[] {
  const figures = readFigures(elf);
  const unclaimedInfo = new Set(elf.disjointSections(({ name }) => name.startsWith(".nv.info.")));

  function readKernel({ name, index, section }: ElfSymbol): CubinKernel {
    const info = elf.section(`.nv.info.${name}`);
    if (!info || !unclaimedInfo.delete(info)) {
      throw corrupt(
        elf.file.place(section?.offset ?? 0, `kernel ${name}`),
        "has no .nv.info section of its own",
      );
    }
    const attributes = [...readAttributes(elf.open(info))];
    const attribute = (wanted: number) => attributes.find(({ id }) => id === wanted)?.value;
    const figure = (id: number) => figures.get(id)?.get(index);
    const sizeOf = (prefix: string) => elf.section(`${prefix}.${name}`)?.size;

    const constantBytes: Record<number, number> = {};
    for (let bank = 0; bank < CONSTANT_BANKS; bank++) {
      const size = sizeOf(`.nv.constant${bank}`);
      if (size !== undefined) constantBytes[bank] = size;
    }
    const stackBytes = figure(EIATTR.MIN_STACK_SIZE);
    const frameBytes = figure(EIATTR.FRAME_SIZE);
    const spills = countSpills(attributes);
    const release = attribute(EIATTR.CUDA_API_VERSION)?.u32(0, "CUDA version") ?? 0;
    const spillsAreKnown = spills !== 0 || frameBytes === 0 || release >= MARKS_SPILLS_SINCE;
    const requiredThreads = blockShape(attribute(EIATTR.REQNTID));
    const largestBlock = requiredThreads ?? blockShape(attribute(EIATTR.MAX_THREADS));

    return {
      name,
      waveSize: 32,
      arguments: readParameters(attributes),
      explicitArgumentBytes: attribute(EIATTR.CBANK_PARAM_SIZE)?.u16(0, "parameter bytes") ?? 0,
      // Older compilers count registers in the code section's sh_info, and barriers in its sh_flags.
      registers: figure(EIATTR.REGCOUNT) ?? (section?.info ?? 0) >>> 24,
      sharedBytes: sizeOf(".nv.shared") ?? 0,
      localBytes: sizeOf(".nv.local") ?? 0,
      constantBytes,
      stackBytes: stackBytes === UNBOUNDED_STACK ? undefined : stackBytes,
      frameBytes,
      spillInstructions: spillsAreKnown ? spills : undefined,
      maxThreadsPerBlock: largestBlock?.reduce((threads, side) => threads * side),
      requiredThreads,
      barriers: attribute(EIATTR.NUM_BARRIERS)?.u8(0, "barriers") ?? ((section?.flags ?? 0) >> 20) & 0x7f,
    };
  }

  const entries = elf.symbols.filter(
    ({ type, other, defined }) => defined && type === STT.FUNC && other & STO_CUDA_ENTRY,
  );
  checkKernelCount(entries.length, elf.file.place(0, "cubin"));
  return entries.map(readKernel);
}
