import type { WaveSize } from "../isa/index.ts";
import { Field, waveBytes } from "../layout.ts";
import { Wave } from "./wave.ts";

const EXEC = Field.exec / 4;

/** A wave with an array of its own, for code that reads it at every access. Signed dwords stay small integers in V8. */
export class OpenWave extends Wave {
  readonly dwords: Int32Array;
  readonly #size: WaveSize;

  constructor({ words, address, size }: Wave) {
    super(words, address);
    this.dwords = new Int32Array(words.buffer, address, waveBytes(size) / 4);
    this.#size = size;
  }

  override get size(): WaveSize {
    return this.#size;
  }

  get execLow(): number {
    return this.dwords[EXEC] as number;
  }

  get execHigh(): number {
    return this.#size === 64 ? (this.dwords[EXEC + 1] as number) : 0;
  }
}
