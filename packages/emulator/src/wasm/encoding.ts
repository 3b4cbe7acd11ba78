/** The binary format's variable-length integers and vectors. */

export function unsigned(value: number): number[] {
  if (value < 0x80) return [value];
  const bytes = [];
  let rest = value;
  for (; rest >= 0x80; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest);
  return bytes;
}

/** `value` is any safe integer. */
export function signed(value: number): number[] {
  const bytes = [];
  let rest = value;
  for (; rest < -0x40 || rest >= 0x40; rest = Math.floor(rest / 0x80)) bytes.push((rest & 0x7f) | 0x80);
  bytes.push(rest & 0x7f);
  return bytes;
}

export function signedBig(value: bigint): number[] {
  const bytes = [];
  let rest = value;
  for (; rest < -0x40n || rest >= 0x40n; rest >>= 7n) bytes.push(Number(rest & 0x7fn) | 0x80);
  bytes.push(Number(rest & 0x7fn));
  return bytes;
}

export function sized(bytes: readonly number[]): number[] {
  return unsigned(bytes.length).concat(bytes);
}

export function vector(items: readonly (readonly number[])[]): number[] {
  return unsigned(items.length).concat(...items);
}
