import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PassThrough, Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { readImage } from "@gpu/codeobject";
import {
  addressAt,
  cHeader,
  detectDialect,
  hostCall,
  inherit,
  isScalarType,
  LoaderError,
  listDevices,
  loadKernels,
  MemoryFileSystem,
  MemoryMap,
  openDevice,
  type Port,
  type RunObserver,
  run,
  wait,
  waveHostCall,
} from "@gpu/loader";

const hello = await run(pathToFileURL("hello.hsaco"), {
  args: ["GPU"],
  argv0: "hello",
  env: { A: "1" },
  blocks: [1, 1],
  threads: 1,
  stackSize: 65536,
  heapSize: 1 << 20,
  stderr: inherit,
  device: "emulator",
  workers: 1,
  seed: 1,
  slots: 0,
  timeoutMs: 50_000,
  signal: new AbortController().signal,
  onNotice: (message) => assert.fail(message),
});
assert.deepEqual([hello.kind, hello.status], ["exit", 0]);
assert.equal(hello.stdout.toString(), "Hello, GPU, from thread 0 of block 0\n");
assert.equal(detectDialect(readImage(readFileSync("hello.hsaco")))?.client?.protocol.maxPorts, 4096);
assert((await listDevices()).some(({ backend, devices }) => backend === "emulator" && devices.length > 0));

using device = await openDevice({ device: "emulator", workers: 1 });
const heard = new Set<string>();
const observer: RunObserver = {
  onKernelLoaded: ({ resources }) => resources.registers > 0 && heard.add("loaded"),
  onKernel: ({ name }) => heard.add(name),
  onHostCall: ({ name }) => heard.add(name),
  onMemory: ({ event }) => heard.add(event),
  onEnd: (summary) => heard.add(summary.device.backend),
};
const stdout = new PassThrough();
const files = new MemoryFileSystem({ "a.txt": "one two\n" });
await run(readFileSync("word-count.hsaco"), { device, args: ["a.txt"], files, stdout, observer });
assert.match(String(stdout.read()), /2 words, 8 bytes/);
for (const each of ["loaded", "_start", "OPEN_FILE", "alloc", "free", "emulator"])
  assert(heard.has(each), each);
const piped = await run("word-count.hsaco", { device, stdin: Readable.from(["one\n"]), sandbox: "." });
assert.match(piped.stdout.toString(), /1 words, 4 bytes/);

const rank = waveHostCall("rank", { args: { id: "u32" }, result: "u32" }, (lanes) =>
  lanes.map(({ id }) => id + 5),
);
const ranked = await run("calls.hsaco", { device, args: ["wave"], threads: 2, calls: [rank] });
assert.equal(ranked.stdout.toString(), "1 6\n");
assert.match(
  cHeader([hostCall("twice", { args: { x: "f64" }, result: "f64" }, ({ x }) => 2 * x)]),
  /double twice/,
);
function* answer(port: Port) {
  const value = yield* wait(Promise.resolve(42));
  for (const lane of port.lanes) port.setInteger(lane, 0, value);
}
const raw = await run("calls.hsaco", { device, args: ["raw"], handlers: new Map([[0x1234, answer]]) });
assert.equal(raw.stdout.toString(), "0 42\n");

await using kernels = await loadKernels(device, "kernels.hsaco");
using from = device.allocate(8, "host");
using to = device.allocate(16, "device");
device.view(from).set(new Uint8Array(Float32Array.of(1, 2).buffer));
const args = [{ i8: 1 }, from, { f32: 0.5 }, to, { u32: 2 }];
assert.equal((await kernels.launch("scale", { threads: 2, args })).status, 0);
assert.deepEqual(
  [...new Float64Array(Uint8Array.from(device.read(addressAt(to.address, 8), 8)).buffer)],
  [2],
);
assert(kernels.names.includes("count") && isScalarType("f32"));
assert.equal(kernels.read("counter")[0], 110);
await assert.rejects(
  kernels.launch("absent"),
  (error) => error instanceof LoaderError && error.code === "NO_KERNEL",
);

const buffer = new Uint8Array(12);
await run("squares-gfx1030.hsaco", {
  device,
  threads: 3,
  kernels: [{ name: "squares", args: [{ buffer }] }],
});
assert.equal(buffer[8], 4);

using module = device.load(readImage(readFileSync("kernels.hsaco")));
const launch = module.kernel("nothing")?.launch({ blocks: [1, 1, 1], threads: [1, 1, 1] }, new Uint8Array(0));
let status = launch?.poll();
while (status === "running" || status === "stepping") status = launch?.poll();
assert.equal(status, "finished");

const copy = new MemoryMap();
using _subscription = device.memory.subscribe((event) => copy.record(event), { existing: true });
assert.deepEqual([copy.classify(from.address)?.type, copy.classify(to.address)?.type], ["managed", "device"]);
