import type { Address, Device } from "../device/device.ts";

/** Lays out 64-bit values one after another. A C struct of ints and pointers has this shape too. */
export function words(...values: readonly (bigint | number)[]): Uint8Array {
  return new Uint8Array(BigUint64Array.from(values, BigInt).buffer);
}

export function readPointer(device: Device, address: Address): Address {
  return Buffer.from(device.read(address, 8)).readBigUInt64LE() as Address;
}
