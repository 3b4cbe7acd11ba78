/** Tensile's float formats. Only small integers are written, which all of them hold exactly. */

export interface Element {
  readonly bytes: number;
  read(view: DataView, at: number): number;
  write(view: DataView, at: number, value: number): void;
}

const singleBits = (value: number) => new Uint32Array(Float32Array.of(value).buffer)[0] ?? 0;
const singleOf = (bits: number) => new Float32Array(Uint32Array.of(bits).buffer)[0] ?? 0;

/** Infinities and NaNs become large numbers, which are as wrong. */
const halfOf = (bits: number) =>
  singleOf(((bits & 0x8000) << 16) | ((bits & 0x7fff) << 13)) * 2 ** (127 - 15);

function halfBits(value: number): number {
  const bits = singleBits(value);
  return value === 0 ? 0 : ((bits >>> 16) & 0x8000) | (((bits & 0x7fff_ffff) >>> 13) - ((127 - 15) << 10));
}

/** By the letters that stand for them in a kernel's name. */
export const ELEMENTS: Record<string, Element> = {
  D: {
    bytes: 8,
    read: (view, at) => view.getFloat64(at, true),
    write: (view, at, value) => view.setFloat64(at, value, true),
  },
  S: {
    bytes: 4,
    read: (view, at) => view.getFloat32(at, true),
    write: (view, at, value) => view.setFloat32(at, value, true),
  },
  H: {
    bytes: 2,
    read: (view, at) => halfOf(view.getUint16(at, true)),
    write: (view, at, value) => view.setUint16(at, halfBits(value), true),
  },
  B: {
    bytes: 2,
    read: (view, at) => singleOf(view.getUint16(at, true) << 16),
    write: (view, at, value) => view.setUint16(at, singleBits(value) >>> 16, true),
  },
};

export function encode(element: Element, values: readonly number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(element.bytes * values.length));
  for (const [index, value] of values.entries()) element.write(view, index * element.bytes, value);
  return new Uint8Array(view.buffer);
}

export function decode(element: Element, { buffer, byteOffset, length }: Uint8Array): number[] {
  const view = new DataView(buffer, byteOffset, length);
  return Array.from({ length: length / element.bytes }, (_, index) =>
    element.read(view, index * element.bytes),
  );
}
