// The built package in a process of its own, under the limits that a batch system or a container sets.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Area, addToData, set, times, writeKernel } from "./kernels.ts";

const PACKAGE = join(import.meta.dirname, "../dist/index.js");

/** Runs `body` with `Machine` in scope. `ulimit` is the shell's command for the limits. */
function inProcess(ulimit, flags, body) {
  const script = `const { Machine } = require(${JSON.stringify(PACKAGE)}); (async () => { ${body} })()`;
  const node = [process.execPath, ...flags];
  const { status, stdout, stderr } = spawnSync("sh", ["-c", `${ulimit}; exec "$@"`, "sh", ...node], {
    input: script,
    encoding: "utf8",
  });
  return { status, stdout, stderr };
}

/** Counts on 64 workers for long enough to start them, and then opens a file as a program might. */
function counting() {
  const bytes = new Uint8Array(Area.bytes);
  writeKernel(bytes, 0n, [...times(60_000, []), set(1, 1), addToData(1, 0)], { blocks: 64, threads: 32 });
  return `
    const machine = new Machine({ workers: 64 });
    const packet = machine.memory.allocate(${Area.bytes}, 256);
    const bytes = machine.memory.view(packet, ${Area.bytes});
    bytes.set(${JSON.stringify([...bytes])});
    const words = new BigUint64Array(bytes.buffer, bytes.byteOffset, ${Area.bytes / 8});
    for (const pointer of [4, 5]) words[pointer] += packet;
    const dispatch = machine.dispatch({ processor: "gfx1030", packet });
    while (dispatch.step() !== "finished") await new Promise(setImmediate);
    await new Promise((resolve) => setTimeout(resolve, 500));
    process.getBuiltinModule("node:fs").openSync(process.execPath);
    console.log(String(words[${Area.data / 8}]));`;
}

test.for(["ulimit -v 11900000", "ulimit -v 12600000", "ulimit -n 24", "ulimit -n 48"])(
  "under %s there are fewer workers",
  (ulimit) => {
    expect(inProcess(ulimit, [], counting())).toEqual({ status: 0, stdout: "2048\n", stderr: "" });
  },
);

test("half a million small blocks take no room in JavaScript's heap", () => {
  const body = `
    const heap = new Machine().createHeap();
    for (let block = 0; block < 5e5; block++) heap.allocate(16, 16);
    let bytes = 0;
    for (const { size } of heap.blocks()) bytes += size;
    console.log(String(bytes));`;
  expect(inProcess("true", ["--max-old-space-size=24"], body)).toEqual({
    status: 0,
    stdout: "8000000\n",
    stderr: "",
  });
});
