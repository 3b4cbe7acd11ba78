// Runs workloads/matrix.c on one worker of the emulator, checks the product, and prints the launch's CPU time in
// milliseconds. The arguments are an image, its wave size and the size of the matrices.
import { loadKernels, openDevice } from "@gpu/loader";

const [image = "", ...numbers] = process.argv.slice(2);
const [waveSize = 64, size = 1024] = numbers.map(Number);
const TILE = 32;
const CHECKED_RESULTS = 4096;

using device = await openDevice({ device: "emulator", workers: 1 });
await using kernels = await loadKernels(device, image);

/** Halves of either sign from 1/16 up to 1, with every bit in use. */
function randomMatrix() {
  const bits = new Uint16Array(size * size).map(
    () => 0x2c00 + Math.random() * 0x1000 + (Math.random() < 0.5 ? 0x8000 : 0),
  );
  const allocation = device.allocate(bits.byteLength, "device");
  device.write(allocation.address, new Uint8Array(bits.buffer));
  const at = (index: number) => {
    const half = bits[index] ?? 0;
    return (half >> 15 ? -1 : 1) * (1024 + (half & 1023)) * 2 ** (((half >> 10) & 31) - 25);
  };
  return { allocation, at };
}

const [a, b] = [randomMatrix(), randomMatrix()];
const product = device.allocate(4 * size * size, "device");
const start = process.cpuUsage();
const { status, message } = await kernels.launch("product", {
  blocks: [size / TILE, size / TILE],
  threads: waveSize,
  args: [a.allocation, b.allocation, product, { i32: size }],
});
const { user, system } = process.cpuUsage(start);
if (status !== 0) throw new Error(message);

const results = new Float32Array(device.read(product.address, product.size).buffer);
for (let count = 0; count < CHECKED_RESULTS; count++) {
  const index = Math.floor(Math.random() * size * size);
  const [row, column] = [Math.floor(index / size), index % size];
  let expected = 0;
  for (let k = 0; k < size; k++) expected += a.at(row * size + k) * b.at(column * size + k);
  if (!(Math.abs((results[index] ?? 0) - expected) < size * 2 ** -22))
    throw new Error(`row ${row}, column ${column} is ${results[index]}, not ${expected}`);
}
console.log((user + system) / 1000);
