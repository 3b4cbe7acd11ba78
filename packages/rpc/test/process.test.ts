import { expect, test } from "vitest";
import { protocols } from "../src/index.ts";
import { bytes, Program, words } from "./program.ts";

const first = (slot) => Number(slot.getBigInt64(0, true));

test.each([
  ["EXIT", 19, { kind: "exit", status: -2 }],
  ["EXIT", 22, { kind: "exit", status: -2 }],
  ["ABORT", 18, { kind: "abort", caller: { port: 0, lane: 3 } }],
])("%s ends a program of LLVM %i, by its first lane", async (call, release, ending) => {
  const program = new Program({}, { protocol: protocols[release] });
  const steps = async (port) => {
    await port.send();
    await port.receive(first);
    await port.send((slot, index) => words(0x1234_ffff_fffen + BigInt(index))(slot));
  };
  await program.call(call, steps, [3, 9]);
  expect(program.libc.ending).toEqual(ending);
});

test("malloc asks the heap, with the alignment that slabs need", async () => {
  const requests = [];
  const heap = { allocate: (...request) => BigInt(requests.push(request)) << 40n, free: () => false };
  const program = new Program({ heap });
  const addresses = [];
  for (const size of [24, 0, 6 * 2 ** 20, -1]) addresses.push(await program.ask("MALLOC", size));
  expect(addresses).toEqual([1n << 40n, 2n << 40n, 3n << 40n, 0n]);
  expect(requests).toEqual([
    [24, 16],
    [1, 16],
    [6 * 2 ** 20, 2 ** 21],
  ]);
  await expect(program.call("FREE", (port) => port.send(words(0)))).resolves.toBeUndefined();
});

test("realloc learns a block's size, and is refused an address that is no block", async () => {
  const heap = {
    allocate: () => 0n,
    free: () => false,
    sizeOf: (address) => (address === 64n ? 24 : undefined),
  };
  const program = new Program({ heap });
  expect(await program.ask(0x4700, 64)).toBe(24n);
  await expect(program.ask(0x4700, 65)).rejects.toThrow(/realloc\(0x41\): malloc never returned it/);
});

test.each(["HOST_CALL", 0x6f000000])("%s never calls the address that it is sent", async (call) => {
  const steps = async (port) => {
    await port.sendStrings([bytes("arguments")]);
    await port.send(words(0x4010));
  };
  await expect(new Program().call(call, steps)).rejects.toThrow("refused to call the host address 0x4010");
});

test.each([0x8001, 0x63008000])("test opcode %d increments", async (opcode) => {
  const steps = async (port) => {
    await port.send(words(0xffffffffn));
    return port.receive(first);
  };
  expect(await new Program().call(opcode, steps, [0, 31])).toEqual([2 ** 32, 2 ** 32]);
});

test.each([0, 1])("the interface test counts to 9, with its flag at %i", async (endsWithSend) => {
  let count = 0;
  await new Program().call(0x63008001, async (port) => {
    await port.send(words(endsWithSend));
    for (const step of `srsrssrr${endsWithSend ? "s" : "r"}`) {
      if (step === "s") await port.send(words(++count));
      else [count] = await port.receive(first);
    }
  });
  expect(count).toBe(9);
});
