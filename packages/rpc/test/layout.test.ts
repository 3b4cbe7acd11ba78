import { expect, test } from "vitest";
import { bufferSize, encodeClient, protocols, Server } from "../src/index.ts";

// The figures are those of LLVM's own `allocation_size` and `sizeof(rpc::Client)`.
test.each([
  [18, 1_085_440, 2_134_016, 96],
  [19, 8_486_912, 16_875_520, 552],
  [22, 8_486_912, 16_875_520, 552],
  [23, 33_947_712, 67_502_144, 2096],
])("LLVM %i's buffer and client have LLVM's sizes", (release, wave32, wave64, clientBytes) => {
  const shape = { protocol: protocols[release], ports: protocols[release].maxPorts };
  expect(bufferSize({ ...shape, lanes: 32 })).toBe(wave32);
  expect(bufferSize({ ...shape, lanes: 64 })).toBe(wave64);
  expect(encodeClient({ ...shape, lanes: 32 }, 0n)).toHaveLength(clientBytes);
});

test.each([
  [18, [10, 0x1000, 0x1028, 0x1080, 0]],
  [22, [10, 0x1000, 0x1028, 0x1050, 0x10f0, 0]],
  [23, [10, 0x1000, 0x1040, 0x1068, 0x1090, 0x1130, 0]],
])("LLVM %i's client points at each array", (release, expected) => {
  const client = encodeClient({ protocol: protocols[release], ports: 10, lanes: 32 }, 0x1000n);
  expect([...new BigUint64Array(client.buffer, 0, expected.length)].map(Number)).toEqual(expected);
});

test("a buffer that cannot work is refused", () => {
  const options = { protocol: protocols[18], ports: 2, lanes: 32, handlers: new Map() };
  const memory = new Uint8Array(10_000);
  expect(() => new Server(memory.subarray(0, 100), options)).toThrow("has 100 bytes, but needs 4288");
  expect(() => new Server(memory.subarray(2), options)).toThrow("multiple of 4");
  expect(() => new Server(memory, { ...options, ports: 513 })).toThrow("1 to 512 ports, not 513");
});
