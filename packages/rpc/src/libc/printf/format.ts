import { ByteBuffer } from "../../byte-buffer.ts";

/** What decides how a value is written. */
export interface Style {
  /** The conversion's letter, in lower case. */
  readonly letter: string;
  readonly upperCase: boolean;
  readonly left: boolean;
  readonly zeroPad: boolean;
  readonly alternate: boolean;
  /** What goes before a number that is not negative. */
  readonly plus: "" | "+" | " ";
  readonly width: number;
  /** Negative if there is none. */
  readonly precision: number;
}

export type Kind = "signed" | "unsigned" | "float" | "char" | "string" | "pointer" | "count";

/** Arguments go by their index, and `NONE` stands for no argument. */
export interface Conversion {
  readonly style: Style;
  readonly kind: Kind;
  /** The width of the argument, in bits. */
  readonly bits: number;
  /** Whether a character or string is made of `wchar_t`. */
  readonly wide: boolean;
  readonly argument: number;
  readonly widthArgument: number;
  readonly precisionArgument: number;
}

/** A parsed format: `literals[i]` comes before `conversions[i]`, and one more literal ends it. */
export interface Format {
  readonly literals: readonly ByteBuffer[];
  readonly conversions: readonly Conversion[];
  /** The conversions whose strings must be fetched from the device. */
  readonly strings: readonly Conversion[];
  /** Where each argument lies in the argument block, in bytes. */
  readonly offsets: readonly number[];
  readonly argumentBytes: number;
  /** False if printf fails after writing all of the above. */
  readonly valid: boolean;
}

export const NONE = -1;
const INT_MAX = 2 ** 31 - 1;
const MAX_POSITION = 4096;

const KINDS = new Map<string, Kind>([
  ...[..."di"].map((letter) => [letter, "signed"] as const),
  ...[..."ouxXbB"].map((letter) => [letter, "unsigned"] as const),
  ...[..."fFeEgGaA"].map((letter) => [letter, "float"] as const),
  ["c", "char"],
  ["s", "string"],
  ["p", "pointer"],
  ["n", "count"],
]);

const DIRECTIVE =
  /%(?:([1-9]\d*)\$)?([-+ #0']*)(\*(?:[1-9]\d*\$)?|\d*)(?:\.(\*(?:[1-9]\d*\$)?|\d*))?(hh|ll|wf?(?:8|16|32|64)|[hljztLq]?)([^%]|%|$)/g;

/**
 * `text` has a character for each byte. AMDGPU packs arguments back to back, while NVPTX aligns each to its size.
 * A directive that we do not know is printed as it stands.
 */
export function parseFormat(text: string, packed: boolean): Format {
  const literals: string[] = [];
  const conversions: Conversion[] = [];
  const sizes: number[] = [];
  let nextArgument = 0;
  let literal = "";
  let parsed = 0;
  let valid = true;

  const claim = (position: string | undefined, size: number) => {
    const index = position ? Math.min(Number.parseInt(position, 10), MAX_POSITION) - 1 : nextArgument++;
    sizes[index] = size;
    return index;
  };
  const claimStar = (field: string | undefined) => (field?.startsWith("*") ? claim(field.slice(1), 4) : NONE);

  for (const match of text.matchAll(DIRECTIVE)) {
    const [directive, position, flags = "", width = "", precision, modifier = "", letter = ""] = match;
    literal += text.slice(parsed, match.index);
    parsed = match.index + directive.length;
    valid = letter !== "" && !(Number(width) > INT_MAX || Number(precision) > INT_MAX);
    if (!valid) break;

    const kind = KINDS.get(letter);
    if (!kind) {
      literal += letter === "%" ? "%" : directive;
      continue;
    }
    const bits = integerBits(modifier);
    const isInt = kind === "char" || ((kind === "signed" || kind === "unsigned") && bits <= 32);
    literals.push(literal);
    literal = "";
    conversions.push({
      style: {
        letter: letter.toLowerCase(),
        upperCase: letter <= "Z",
        left: flags.includes("-"),
        zeroPad: flags.includes("0"),
        alternate: flags.includes("#"),
        plus: flags.includes("+") ? "+" : flags.includes(" ") ? " " : "",
        width: Number(width) || 0,
        precision: precision === undefined ? NONE : Number(precision) || 0,
      },
      kind,
      bits: kind === "signed" || kind === "unsigned" ? bits : isInt ? 32 : 64,
      wide: modifier === "l",
      widthArgument: claimStar(width),
      precisionArgument: claimStar(precision),
      argument: claim(position, isInt ? 4 : 8),
    });
  }
  literals.push(valid ? literal + text.slice(parsed) : literal);

  return {
    literals: literals.map(bytesOf),
    conversions,
    strings: conversions.filter(({ kind }) => kind === "string"),
    ...layOutArguments(sizes, packed),
    valid,
  };
}

function bytesOf(literal: string): ByteBuffer {
  const bytes = new ByteBuffer(literal.length);
  bytes.appendAscii(literal);
  return bytes;
}

function integerBits(modifier: string): number {
  if (modifier.startsWith("w")) return Number(modifier.replace(/\D/g, ""));
  return { "": 32, h: 16, hh: 8 }[modifier] ?? 64;
}

function layOutArguments(sizes: readonly (number | undefined)[], packed: boolean) {
  const offsets: number[] = [];
  let argumentBytes = 0;
  // Numbered arguments can leave gaps. Like glibc, we take those for ints.
  for (const size of Array.from(sizes, (known) => known ?? 4)) {
    if (!packed) argumentBytes += argumentBytes % size;
    offsets.push(argumentBytes);
    argumentBytes += size;
  }
  return { offsets, argumentBytes };
}
