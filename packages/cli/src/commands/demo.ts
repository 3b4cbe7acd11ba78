import { describeFinding, run } from "@gpu/loader";
import { parseLoadFlags } from "../flags/load.ts";
import { print } from "../output/streams.ts";
import { wantsColour } from "../output/text.ts";
import { UsageError } from "../report.ts";
import { shippedImage } from "../shipped-images.ts";
import { loadProgram } from "./load/index.ts";

const DEFAULTS = ["--device", "emulator", "--blocks", "8", "--threads", "128"];

const HELP = `Usage: gpu demo [the flags of gpu load]

Draws the Mandelbrot set with a real AMDGPU executable, on the emulator, and then shows --check finding
a bug in another. It needs no GPU and no compiler.

Example:
  gpu demo --stats
`;

const EXCERPT = `  10    tile[id] = id;
  11    // A call of gpu_barrier() belongs here.
  12    int mirrored = tile[63 - id];`;

async function findingsOfExample(): Promise<string> {
  const { findings = [] } = await run(shippedImage("missing-barrier"), { threads: 64, check: "races" });
  return findings.map(describeFinding).join("\n").replace(/^/gm, "  ");
}

export async function main(args: string[]): Promise<number> {
  const { flags, rest } = parseLoadFlags([...DEFAULTS, ...args], "demo");
  if (flags.help) {
    await print(HELP);
    return 0;
  }
  if (rest.length > 0) throw new UsageError(`gpu demo takes only flags, not ${JSON.stringify(rest[0])}`);

  const argv = ["mandelbrot", ...(wantsColour() ? ["color"] : [])];
  const status = await loadProgram(shippedImage("mandelbrot"), argv, flags);
  if (status !== 0) return status;
  const threads = [...flags.blocks, ...flags.threads].reduce((product, count) => product * count);
  await print(
    `
That was examples/03-mandelbrot.c, compiled for an AMD GPU (gfx1030): ${threads} GPU threads ran its main,
on the device "${flags.device}".

This is from examples/09-missing-barrier.c. It prints the right answer here, but it has a bug:

${EXCERPT}

gpu load --check finds it, in one run and with no rebuild:

${await findingsOfExample()}

Next:

  gpu doctor                       what this machine can build and run
  gpu run --threads 4 hello.c      compile a C or C++ file and run it
  gpu run --check reduce.hip       check a C, C++, HIP or CUDA program
`,
  );
  return 0;
}
