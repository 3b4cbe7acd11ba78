// The same as workloads/opencl-loop.c, on one worker of the emulator. Its first argument is an image.
// With `--check LIST` or `--check all` it runs those checks, and fails if they find anything.
import { parseArgs } from "node:util";
import { type CheckSelection, describeFindings, loadKernels, openDevice } from "@gpu/loader";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: "string" } } });
const check = (values.check === "all" || values.check) as CheckSelection | undefined;
const [image = "", kernel = "", ...numbers] = positionals;
const [gridX = 1, gridY = 1, blockX = 1, blockY = 1, launches = 1] = numbers.map(Number);
const elements = Math.max(2 ** 20, gridX * gridY);

using device = await openDevice({ device: "emulator", workers: 1, check });
await using kernels = await loadKernels(device, image);

function array(element: (index: number) => number) {
  const floats = new Float32Array(elements).map((_, index) => element(index));
  const allocation = device.allocate(floats.byteLength, "device");
  device.write(allocation.address, new Uint8Array(floats.buffer));
  return allocation;
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const result = array(() => 0);
const options = {
  blocks: [gridX / blockX, gridY / blockY],
  threads: [blockX, blockY],
  args: [array((index) => index % 7), array((index) => index % 5), result],
} as const;

const lines: number[] = [];
for (let launch = 0; launch < launches; launch++) {
  const start = cpuMs();
  const { status, message, findings = [] } = await kernels.launch(kernel, options);
  const ms = cpuMs() - start;
  if (status !== 0) throw new Error(message ?? describeFindings(findings));
  if (launch === 0) {
    const words = new Uint32Array(device.read(result.address, result.size).buffer);
    lines.push(words.reduce((sum, word) => (Math.imul(sum ^ word ^ (sum >>> 15), 16777619) + 1) >>> 0, 0));
  }
  lines.push(ms);
}
console.log(lines.join("\n"));
