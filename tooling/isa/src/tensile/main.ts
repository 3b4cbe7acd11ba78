import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { readImage } from "@gpu/codeobject";
import { Machine } from "@gpu/emulator";
import { checkProduct, gemmOf } from "./product.ts";

const USAGE = `Usage: node tooling/isa/dist/tensile/main.js [--every N] FILE.co...

Runs the matrix products of rocBLAS's Tensile libraries on the emulator, and compares each with a plain loop.
--every takes only the first kernel of each N in a file.`;

const { values, positionals } = parseArgs({
  options: { every: { type: "string", default: "1" } },
  allowPositionals: true,
});
const every = Number(values.every);
if (positionals.length === 0 || !Number.isInteger(every) || every < 1) {
  console.error(USAGE);
  process.exit(2);
}

for (const file of positionals) {
  const image = readImage(readFileSync(file));
  if (image.vendor !== "amd") throw new Error(`${file} is not for an AMD GPU`);
  using machine = new Machine();
  const module = machine.load(image);
  const understood = image.kernels.flatMap((metadata) => {
    const gemm = gemmOf(metadata.name);
    return gemm ? [{ metadata, gemm }] : [];
  });
  const sample = understood.filter((_, index) => index % every === 0);
  let right = 0;
  for (const { metadata, gemm } of sample) {
    const kernel = module.kernel(metadata.name);
    const problem = kernel ? checkProduct(machine, kernel, metadata, gemm) : "it cannot be loaded";
    if (problem) console.log(`${metadata.name}: ${problem}`);
    else right++;
  }
  console.log(
    `${basename(file)}: ${right} of ${sample.length} are right, out of ${understood.length} understood`,
  );
  if (right < sample.length) process.exitCode = 1;
}
