import { TestingError } from "../errors.ts";

const UNITS = "KMGT";

/** Reads a decimal or hexadecimal whole number from `least` up, or throws `BAD_ARGUMENT`. */
export function parseCount(flag: string, text: string, least = 1): number {
  const count = /^(\d+|0x[\da-f]+)$/i.test(text) ? Number(text) : Number.NaN;
  if (Number.isSafeInteger(count) && count >= least) return count;
  throw invalidValue(flag, text, `a whole number from ${least} up`);
}

/** The units are powers of 1024, however they are spelled. */
export function parseBytes(flag: string, text: string, least = 1): number {
  const [, digits, unit] = /^(\d+(?:\.\d+)?) ?(?:([KMGT])i?)?B?$/i.exec(text) ?? [];
  const bytes = Math.ceil(Number(digits) * 1024 ** (unit ? UNITS.indexOf(unit.toUpperCase()) + 1 : 0));
  if (Number.isSafeInteger(bytes) && bytes >= least) return bytes;
  throw invalidValue(flag, text, "a size such as 4096, 64K or 2G");
}

/** Reads a time such as `30` or `0.5s`, or throws `BAD_ARGUMENT`. */
export function parseSeconds(flag: string, text: string): number {
  const seconds = Number(/^(\d*\.?\d+)s?$/.exec(text)?.[1]);
  if (seconds >= 0) return seconds;
  throw invalidValue(flag, text, "a number of seconds");
}

export const isBoolean = (text: string) => /^(true|false|1|0)$/i.test(text);

export function parseBoolean(flag: string, text: string): boolean {
  if (isBoolean(text)) return /^[t1]/i.test(text);
  throw invalidValue(flag, text, "true or false");
}

/** The error for a flag whose value is not what it takes. */
export function invalidValue(flag: string, text: string, expected: string): TestingError {
  return new TestingError("BAD_ARGUMENT", `${flag} takes ${expected}, not ${JSON.stringify(text)}`);
}
