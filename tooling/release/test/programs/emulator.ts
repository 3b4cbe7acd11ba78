import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readImage } from "@gpu/codeobject";
import {
  CLOCK_FREQUENCY,
  type Dispatch,
  EMULATED_TARGETS,
  EmulatorError,
  generationOf,
  LIMITS,
  Machine,
} from "@gpu/emulator";

function finish(dispatch: Dispatch) {
  for (;;) {
    const status = dispatch.step();
    if (status !== "running" && status !== "waiting") return status;
  }
}

assert.equal(generationOf("gfx1030"), "gfx10.3");
assert.match(EMULATED_TARGETS, /gfx942/);
assert.equal(CLOCK_FREQUENCY, 1e8);

const image = readImage(readFileSync("squares-gfx1030.hsaco"));
assert(image.vendor === "amd");
using machine = new Machine({ workers: 1, seed: 1 });
using program = machine.load(image);
const squares = program.kernel("squares");
const out = machine.memory.allocate(16);
assert(squares && out);
const launch = (address: bigint, threads: number) =>
  squares.launch({
    blocks: [1, 1, 1],
    threads: [threads, 1, 1],
    args: new Uint8Array(BigUint64Array.of(address).buffer),
  });

assert.equal(finish(launch(out, 4)), "finished");
assert.deepEqual([...new Uint32Array(machine.memory.view(out, 16).slice().buffer)], [0, 1, 4, 9]);
assert(machine.memory.free(out));

const mapped = new Uint32Array(3);
machine.memory.map(0x7000_0000n, new Uint8Array(mapped.buffer), { writable: true });
assert.equal(finish(launch(0x7000_0000n, 3)), "finished");
assert.deepEqual([...mapped], [0, 1, 4]);

const fault = finish(launch(0n, 1));
assert(fault !== "finished");
assert.deepEqual(
  [fault.kind, fault.address, fault.block, fault.thread],
  ["memory", 0n, [0, 0, 0], [0, 0, 0]],
);
assert.match(fault.message, /null pointer/);
assert.throws(() => launch(0n, LIMITS.threadsPerBlock + 1), EmulatorError);
