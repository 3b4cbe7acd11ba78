import { spawnSync } from "node:child_process";
import { constants } from "node:os";
import { parseArgs } from "node:util";
import { emulatedEnvironment, prepare } from "./environment.ts";
import { type ReleaseName, RUNTIMES } from "./releases.ts";

const USAGE = `usage: node tooling/kfd/dist/main.js [--rocr ${Object.keys(RUNTIMES).join("|")}] [--gpu TARGET]... -- COMMAND...

Runs a Node command on AMD's real runtime, with emulated GPUs behind it. For example:
  node tooling/kfd/dist/main.js --gpu gfx1100 -- node packages/cli/dist/gpu.js devices`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rocr: { type: "string", default: "6.3.3" },
    gpu: { type: "string", multiple: true, default: ["gfx1030"] },
  },
});
const [command, ...args] = positionals;
if (command === undefined || !Object.hasOwn(RUNTIMES, values.rocr)) {
  console.error(USAGE);
  process.exit(125);
}

const release = values.rocr as ReleaseName;
prepare(release);
const env = { ...process.env, ...emulatedEnvironment(release, values.gpu) };
const { status, signal, error } = spawnSync(command, args, { env, stdio: "inherit" });
if (error) throw error;
process.exitCode = signal ? 128 + constants.signals[signal] : (status ?? 0);
