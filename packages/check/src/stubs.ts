/** Does the work of some of a program's functions in their place. */

import { type ElfSymbol, STT } from "@gpu/codeobject";
import type { Inspector, Listener, LoadedImage, Probe, Site, WaveView } from "@gpu/emulator";

/** Runs for one lane. Arguments and the result are 64 bits wide, and `argument` counts from 0. */
export type Stub = (argument: (index: number) => bigint, wave: WaveView, lane: number) => bigint | undefined;

export function functionNamed({ image }: LoadedImage, name: string): ElfSymbol | undefined {
  return image.elf.symbols.find((each) => each.name === name && each.type === STT.FUNC && each.defined);
}

export class Stubs implements Probe {
  readonly ignoresArguments = true;
  readonly #inspector: Inspector;
  /** By the address of each stub's return. A later image may have other code there. */
  readonly #byPc = new Map<number, { readonly image: LoadedImage; readonly stub: Stub }>();

  constructor(inspector: Inspector) {
    this.#inspector = inspector;
  }

  replace(image: LoadedImage, { value }: ElfSymbol, stub: Stub): void {
    this.#byPc.set(this.#inspector.stubFunction(image, image.base + Number(value)), { image, stub });
  }

  watch({ pc }: Site): Listener | undefined {
    const { image, stub } = this.#byPc.get(pc) ?? {};
    if (!image || !stub || !this.#inspector.images.has(image)) return undefined;
    return (wave) => forEachLane(wave, (lane) => call(stub, wave, lane));
  }
}

/** LLVM's calling convention has the arguments in the vector registers from v0 up, and the result there too. */
function call(stub: Stub, wave: WaveView, lane: number): void {
  const dword = (register: number) => BigInt(wave.vector(register, lane));
  const result = stub((index) => dword(2 * index) | (dword(2 * index + 1) << 32n), wave, lane);
  if (result === undefined) return;
  wave.setVector(0, lane, Number(BigInt.asUintN(32, result)));
  wave.setVector(1, lane, Number(result >> 32n));
}

function forEachLane({ size, execLow, execHigh }: WaveView, visit: (lane: number) => void): void {
  for (let lane = 0; lane < size; lane++) if (((lane < 32 ? execLow : execHigh) >> lane) & 1) visit(lane);
}
