import { expect, test } from "vitest";
import { bufferSize, protocols, Server } from "../src/index.ts";
import { bytesSource, Libc, Rehearsal, WarmUp } from "../src/libc/index.ts";
import { text } from "./program.ts";

function countingHeap() {
  const live = new Set();
  const heap = {
    allocations: 0,
    live,
    allocate() {
      const address = BigInt(++heap.allocations * 8192);
      live.add(address);
      return address;
    },
    free: (address) => live.delete(address),
  };
  return heap;
}

test("a warm-up keeps to the protocol, ends, and frees what it allocates", () => {
  const heap = countingHeap();
  const warmUp = new WarmUp(() => heap);
  while (warmUp.step()) expect(heap.live.size).toBe(0);
  expect(heap.allocations).toBeGreaterThan(0);
});

test("a rehearsal prints well-formed calls, and touches no file", async () => {
  const chunks = [];
  const stdout = { write: (data) => void chunks.push(text(data)) };
  const files = { open: () => expect.unreachable() };
  using libc = new Libc({ stdin: bytesSource(""), stdout, stderr: stdout, files, heap: countingHeap() });
  const shape = { protocol: protocols[19], ports: 2, lanes: 1 };
  const buffer = new Uint8Array(bufferSize(shape));
  const server = new Server(buffer, { ...shape, handlers: libc.handlers });
  new Rehearsal(buffer, shape, server).play();
  await libc.flush();
  const printed = chunks.join("");
  expect(printed).toContain("-12 of 18446744073709551604: a name\n");
  expect(printed).toContain("two packets,      0 left         A cu 0 0\n");
  expect(server.pending()).toEqual([]);
});
