import { type AmdgpuImage, CodeObjectError, STT } from "@gpu/codeobject";
import { type DebugInfo, readDebugInfo, type SourceFrame } from "@gpu/codeobject/dwarf";
import type { CodePlace, Tally } from "./counter.ts";

/** Damaged debug information should not cost a run its result, so it counts as missing. */
function orNothing(error: unknown): never[] {
  if (error instanceof CodeObjectError) return [];
  throw error;
}

/** Says where an image's instructions come from. It remembers its answers, since each launch asks the same again. */
export class ImageSource {
  static readonly #known = new WeakMap<AmdgpuImage, Promise<ImageSource>>();
  readonly #info: DebugInfo | undefined;
  readonly #functions: readonly { readonly name: string; readonly start: number; readonly end: number }[];
  readonly #frames = new Map<number, readonly SourceFrame[]>();

  static of(image: AmdgpuImage): Promise<ImageSource> {
    const source =
      ImageSource.#known.get(image) ??
      readDebugInfo(image.elf)
        .catch((error) => orNothing(error).at(0))
        .then((info) => new ImageSource(image, info));
    ImageSource.#known.set(image, source);
    return source;
  }

  private constructor({ elf }: AmdgpuImage, info: DebugInfo | undefined) {
    this.#info = info;
    this.#functions = elf.symbols
      .filter(({ type }) => type === STT.FUNC)
      .map(({ name, value, size }) => ({ name, start: Number(value), end: Number(value) + size }));
  }

  /** The addresses at which the source position changes. */
  lineStarts(): number[] {
    try {
      return this.#info?.lineStarts().map(Number) ?? [];
    } catch (error) {
      return orNothing(error);
    }
  }

  /** The innermost inlined function comes first. Without debug information there is one frame, which has no line. */
  framesAt(address: number): readonly SourceFrame[] {
    const frames = this.#frames.get(address) ?? this.#lookUp(address);
    this.#frames.set(address, frames);
    return frames;
  }

  #lookUp(address: number): SourceFrame[] {
    let frames: SourceFrame[];
    try {
      frames = this.#info?.framesAt(BigInt(address)) ?? [];
    } catch (error) {
      frames = orNothing(error);
    }
    const outermost = frames.pop() ?? {
      name: undefined,
      file: undefined,
      line: 0,
      column: 0,
      inlined: false,
    };
    const name =
      outermost.name ?? this.#functions.find(({ start, end }) => address >= start && address < end)?.name;
    return [...frames, { ...outermost, name }];
  }
}

export type Sources = ReadonlyMap<CodePlace["image"], ImageSource>;

/** Opens the debug information of every image that the tallies lead to. */
export async function sourcesOf(tallies: readonly Tally[]): Promise<Sources> {
  const places = tallies.flatMap(({ instructions, calls }) => [...instructions.slice(0, 1), ...calls]);
  const images = new Set(places.flatMap(({ image }) => image ?? []));
  return new Map(
    await Promise.all([...images].map(async (image) => [image, await ImageSource.of(image)] as const)),
  );
}
