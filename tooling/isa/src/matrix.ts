/** Reads the shapes of matrix instructions out of their names. */
import type { ElementType, MatrixShape } from "@gpu/emulator/internal";

/** How many factors of each type a lane holds before gfx942. The bfloat16 forms that end in `_1k` have twice as many. */
const PER_LANE: Readonly<Record<string, number>> = { f64: 1, f32: 1, f16: 4, bf16: 2, i8: 4 };

/** gfx942's name for an MFMA, which gives the number of blocks where there are several. */
export function modernMfmaName(mnemonic: string): string {
  const [, start, m, k, type = "", doubled] =
    /^(v_mfma_\w+?_(\d+)x\d+x(\d+))([a-z]+\d+)(_1k)?$/.exec(mnemonic) ?? [];
  if (!start) return mnemonic;
  const blocks = (64 * (PER_LANE[type] ?? 1) * (doubled ? 2 : 1)) / (Number(m) * Number(k));
  return `${start}_${blocks > 1 ? `${blocks}b_` : ""}${type}`;
}

/** Where modifiers choose among several types, the row has the first. */
const FIRST_CHOICES: Readonly<Record<string, string>> = { iu8: "i8", iu4: "i4", f8f6f4: "fp8" };

/** Nothing unless it is a dense product. */
export function matrixShapeOf(name: string): MatrixShape | undefined {
  const parts = /^v_(?:mfma|wmma)_(\w+?)_(\d+)x(\d+)x(\d+)_(?:(\d+)b_)?([a-z\d]+)(?:_(\w+))?$/.exec(name);
  if (!parts) return undefined;
  const [, result, m, n, k, blocks = "1", a = "", b = a] = parts;
  const typeOf = (text: string) => (FIRST_CHOICES[text] ?? text) as ElementType;
  return {
    m: Number(m),
    n: Number(n),
    k: Number(k),
    blocks: Number(blocks),
    factors: [typeOf(a), typeOf(b)],
    result: result as ElementType,
  };
}
