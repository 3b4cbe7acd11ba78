import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bufferSize, Client, protocols, RpcError, Server, wait } from "../src/index.ts";
import { Libc } from "../src/libc/index.ts";
import { Program, turn, words } from "./program.ts";

function serve(handlers, { protocol = protocols[22], ports = 2, lanes = 32 } = {}) {
  const shape = { protocol, ports, lanes };
  const buffer = new Uint8Array(new SharedArrayBuffer(bufferSize(shape) + 100), 100);
  const server = new Server(buffer, { ...shape, handlers: new Map(handlers) });
  const clientFor = (lanes) =>
    new Client(buffer, { ...shape, lanes, idle: () => (server.poll() ? undefined : turn()) });
  return { server, buffer, client: clientFor(lanes), clientFor };
}

function* echo(port) {
  const strings = yield* port.receiveStrings();
  yield* port.sendStrings(port.lanes.map((lane) => strings.of(lane)));
}

async function roundTrip(client, lanes, strings) {
  const port = await client.open(7, lanes);
  await port.sendStrings(strings);
  const echoed = await port.receiveStrings();
  port.close();
  return echoed;
}

describe.each([18, 19, 22, 23])("LLVM %i", (release) => {
  const protocol = protocols[release];

  test("more waves than ports each get their own strings back, in any lanes", async () => {
    const { client } = serve([[7, echo]], { protocol, ports: 3, lanes: 64 });
    const lane = fc.tuple(fc.nat(63), fc.uint8Array({ maxLength: 300, size: "max" }));
    const wave = fc.uniqueArray(lane, { selector: ([index]) => index, minLength: 1 });
    const property = fc.asyncProperty(fc.array(wave, { maxLength: 6 }), async (waves) => {
      const checks = waves.map(async (unsorted) => {
        const wave = unsorted.toSorted(([a], [b]) => a - b);
        const strings = wave.map(([, string]) => string);
        expect(
          await roundTrip(
            client,
            wave.map(([index]) => index),
            strings,
          ),
        ).toEqual(strings);
      });
      await Promise.all(checks);
    });
    await fc.assert(property, { numRuns: 30 });
  });

  test("kernels of both wave sizes share one buffer", async () => {
    const { server, clientFor } = serve([[7, echo]], { protocol, lanes: 64 });
    for (const lanes of [64, 32, 64]) {
      server.setLanes(lanes);
      const client = clientFor(lanes);
      const strings = [new Uint8Array(200).fill(0xff), new Uint8Array(200).fill(lanes)];
      const both = [roundTrip(client, [0, lanes - 1], strings), roundTrip(client, [0, lanes - 1], strings)];
      expect(await Promise.all(both)).toEqual([strings, strings]);
    }
  });
});

test("a port that waits, for the device or for the host, holds up no other", async () => {
  let release;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  function* slow(port) {
    port.setInteger(0, 0, yield* wait(gate));
  }
  const { server, client } = serve(
    [
      [7, echo],
      [8, slow],
    ],
    { ports: 3 },
  );
  const stalled = await client.open(7);
  await stalled.send(words(1000));
  const waiting = await client.open(8);
  await waiting.send();

  expect(await roundTrip(client, [0], [Uint8Array.of(1)])).toEqual([Uint8Array.of(1)]);
  expect(server.pending()).toEqual([
    { port: 0, opcode: 7, waitingFor: "device" },
    { port: 1, opcode: 8, waitingFor: "host" },
  ]);
  release(-5);
  expect(await waiting.receive((slot) => slot.getBigInt64(0, true))).toEqual([-5n]);
});

test("a handler's rejection comes out of poll unchanged", async () => {
  const failure = new Error("mine");
  const { client } = serve([[1, () => wait(Promise.reject(failure))]]);
  const port = await client.open(1);
  await port.send();
  await expect(port.receive(() => 0)).rejects.toBe(failure);
});

test("large strings take turns for memory, and all arrive", async () => {
  let receiving = 0;
  let most = 0;
  function* count(port) {
    const strings = yield* port.receiveStrings();
    most = Math.max(most, ++receiving);
    yield new Promise((resolve) => setTimeout(resolve, 20));
    receiving--;
    port.setInteger(0, 0, strings.length(0));
  }
  const { server, client } = serve([[1, count]], { ports: 6, lanes: 1 });
  const size = 2 ** 23 + 1;
  const ports = await Promise.all(Array.from({ length: 6 }, () => client.open(1)));
  for (const port of ports) await port.send(words(size));
  server.poll();
  expect(server.waitingForHost).toBe(4);

  const finish = async (port) => {
    for (let done = 56; done < size; done += 64) await port.send();
    return (await port.receive((slot) => slot.getUint32(0, true)))[0];
  };
  const lengths = [];
  for (const port of ports) lengths.push(await finish(port));
  expect(lengths).toEqual(Array(6).fill(size));
  expect(most).toBeLessThanOrEqual(2);
});

test.each([
  [0x1234, [], "host call 0x1234: unknown opcode"],
  ["WRITE_TO_STDOUT", [2n ** 40n], "host call WRITE_TO_STDOUT: a length of 1099511627776 bytes"],
  ["READ_FROM_STREAM", [2n ** 50n, 1], "host call READ_FROM_STREAM: a length of 1125899906842624 bytes"],
  ["FREE", [0xbad0], "host call FREE: free(0xbad0)"],
])("%s with %s ends the run and is named", async (call, values, message) => {
  await expect(new Program().call(call, (port) => port.send(words(...values)))).rejects.toThrow(message);
});

test("seeded garbage in the buffer gives an RpcError or nothing", () => {
  const opcode = fc.oneof(fc.nat(30), fc.integer({ min: 0x8000, max: 0x8003 }));
  const write = fc.tuple(fc.nat(7), fc.oneof(fc.nat(200), fc.integer()));
  const step = fc.record({ opcode, mask: fc.integer(), writes: fc.array(write), mailbox: fc.nat(20) });
  const seen = { turns: 0, codes: new Set() };
  const property = fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
    const discard = { write() {} };
    using libc = new Libc({ stdin: { read: () => 0 }, stdout: discard, stderr: discard });
    const { server, buffer } = serve(libc.handlers, { ports: 1, lanes: 2 });
    const ints = new Int32Array(buffer.buffer, buffer.byteOffset);
    try {
      for (const { opcode, mask, writes, mailbox } of steps) {
        ints.set([mask, 0, opcode], 2);
        for (const [index, value] of writes) ints[6 + index] = value;
        ints[1] = mailbox === 0 ? 7 : ints[0] ^ 1;
        seen.turns += server.poll();
      }
    } catch (error) {
      seen.codes.add(error.code);
      return error instanceof RpcError;
    }
    return true;
  });
  fc.assert(property, { numRuns: 500, seed: 1 });
  // The garbage must get past the first checks, or this would test little.
  expect(seen.turns).toBeGreaterThan(1000);
  expect([...seen.codes]).toEqual(expect.arrayContaining(["BAD_HANDSHAKE", "BAD_LENGTH", "UNKNOWN_OPCODE"]));
});
