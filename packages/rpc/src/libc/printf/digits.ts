/** Spells four digits at once, as the bytes of a little-endian word. One store then takes the place of four. */

const ZEROS = 0x30303030;

/** `value` is below 10,000. */
export function fourDecimalDigits(value: number): number {
  const hundreds = Math.imul(value, 5243) >> 19;
  const pairs = hundreds | ((value - Math.imul(hundreds, 100)) << 16);
  // One multiplication divides both pairs by ten.
  const tens = (Math.imul(pairs, 103) >> 10) & 0x000f000f;
  return ZEROS | tens | ((pairs - Math.imul(tens, 10)) << 8);
}

/** Spells the low `4 * digitBits` bits of `value`, in a radix of 2, 8 or 16. */
export function fourBinaryDigits(value: number, digitBits: number, upperCase: boolean): number {
  const mask = (1 << digitBits) - 1;
  const digits =
    ((value >> (3 * digitBits)) & mask) |
    (((value >> (2 * digitBits)) & mask) << 8) |
    (((value >> digitBits) & mask) << 16) |
    ((value & mask) << 24);
  // Adding six carries into the upper half of each byte that holds ten or more. Those bytes move on to the letters.
  const letters = ((digits + 0x06060606) >> 4) & 0x01010101;
  return (ZEROS + digits + Math.imul(letters, upperCase ? 7 : 39)) | 0;
}

/** How many zeros four digits start with. At least one of them is another digit. */
export function leadingZeros(digits: number): number {
  const others = digits ^ ZEROS;
  return (31 - Math.clz32(others & ((0 - others) | 0))) >> 3;
}
