/** Chooses which GPU a process sees. Each process chooses for itself, so a shell or a test driver needs no target. */

import { readFileSync, readlinkSync } from "node:fs";
import { basename } from "node:path";
import {
  escapeText,
  formatTargetId,
  matchTarget,
  parseTargetId,
  type TargetId,
  withFeatures,
} from "@gpu/codeobject";
import { EMULATED_TARGETS, generationOf } from "@gpu/emulator";
import { VirtualHsaError } from "../error.ts";
import { type GpuCode, gpuCodeIn } from "./gpu-code.ts";

/** Every release of HIP and of LLVM's OpenMP knows this one, so it also suits code that is made at run time. */
const PREFERRED = "gfx1030";
/** A real processor for each generic target. */
const FAMILY_MEMBERS = ["gfx1100", "gfx1201", "gfx942", "gfx906"];
const TARGET_SPELLING = /^gfx[0-9a-f]+(:(sramecc|xnack)[+-])*$/;

/** What a process has loaded. */
export interface ProcessCode {
  /** Its executable, if that holds GPU code. */
  readonly program?: GpuCode | undefined;
  readonly libraries: readonly GpuCode[];
  /** Whether it asks for unified shared memory, by `HSA_XNACK=1`. */
  readonly wantsXnack?: boolean | undefined;
}

/** The GPU that a process gets. */
export interface TargetChoice {
  /** The target ID, with every feature that its processor has. */
  readonly target: string;
  /** There is a line for each library whose kernels cannot run on it. The program may never call those. */
  readonly warnings: readonly string[];
}

/** Checks a user's choice of GPU. */
export function parseArch(arch: string): TargetId {
  const id = TARGET_SPELLING.test(arch) ? parseTargetId(arch) : undefined;
  const refuse = (problem: string) =>
    new VirtualHsaError("BAD_ARGUMENT", `there is no emulated GPU ${JSON.stringify(arch)}: ${problem}`);
  if (!id) throw refuse("name a processor and any features, such as gfx1030 or gfx90a:xnack+");
  if (!generationOf(id.processor)) throw refuse(`the emulator runs ${EMULATED_TARGETS}`);
  const missing = (["sramecc", "xnack"] as const).find(
    (feature) => id[feature] !== withFeatures(id, id)[feature],
  );
  if (missing) throw refuse(`${id.processor} has no ${missing}`);
  return id;
}

/** The GPUs that could be offered, the best first. */
function candidatesFor(files: readonly GpuCode[], arch: string | undefined, wantsXnack: boolean): string[] {
  const held = files.flatMap(({ targets }) => targets.map((target) => target.replace(/:.*/, "")));
  const processors = [PREFERRED, ...held, ...FAMILY_MEMBERS].filter(
    (processor) => TARGET_SPELLING.test(processor) && generationOf(processor),
  );
  const ids = (arch === undefined ? processors : [arch]).map(parseArch);
  const variants = (xnack: "on" | "off") =>
    ids.flatMap((id) => (["on", "off"] as const).map((sramecc) => withFeatures(id, { sramecc, xnack })));
  const withXnack = variants("on").filter(({ xnack }) => xnack === "on");
  const ordered = wantsXnack ? [...withXnack, ...variants("off")] : [...variants("off"), ...withXnack];
  return [...new Set(ordered.map(formatTargetId))];
}

const runsOn = (gpu: string, { targets }: GpuCode) => targets.some((target) => matchTarget(target, gpu).runs);
const describe = ({ path, targets }: GpuCode) =>
  escapeText(`${basename(path)} holds code for ${targets.join(", ")}`);

/** Takes the GPU that runs the program's own code, and that of as many of its libraries as can be. */
export function pickTarget(
  { program, libraries, wantsXnack = false }: ProcessCode,
  arch?: string,
): TargetChoice {
  const files = program ? [program, ...libraries] : libraries;
  const needed = program ? [program] : libraries;
  const filesRun = (gpu: string) => files.filter((file) => runsOn(gpu, file)).length;
  const [target] = candidatesFor(files, arch, wantsXnack)
    .filter((gpu) => needed.length === 0 || needed.some((file) => runsOn(gpu, file)))
    .sort((a, b) => filesRun(b) - filesRun(a));
  if (target === undefined) {
    const problem =
      arch === undefined
        ? `but the emulator runs ${EMULATED_TARGETS}. Add one of those to the build, as with --offload-arch=${PREFERRED}`
        : `which does not run on ${arch}. Build it for that GPU, or let the target be chosen from the program`;
    throw new VirtualHsaError("WRONG_TARGET", `${needed.map(describe).join("; ")}, ${problem}`);
  }
  const warnings = libraries
    .filter((library) => !runsOn(target, library))
    .map((library) => `${describe(library)}, so its kernels cannot run on this process's ${target}`);
  return { target, warnings };
}

/** The files whose code a process has mapped. They include what it has opened with `dlopen`. */
function loadedFiles(pid: number): Set<string> {
  const mappings = readFileSync(`/proc/${pid}/maps`, "utf8").matchAll(/^\S+ ..x. \S+ \S+ \S+ +(\/.*)$/gm);
  return new Set(Array.from(mappings, ([, path]) => path as string));
}

/** Chooses for a running process that has this one's environment. `arch` is the user's choice, if there is one. */
export async function chooseTarget(pid: number, arch?: string): Promise<TargetChoice> {
  const link = `/proc/${pid}/exe`;
  const path = readlinkSync(link);
  const others = loadedFiles(pid);
  others.delete(path);
  // The link still leads to an executable that has been replaced or deleted since it started.
  const [own] = await gpuCodeIn([link]);
  const code = {
    program: own && { ...own, path },
    libraries: await gpuCodeIn(others),
    wantsXnack: process.env.HSA_XNACK === "1",
  };
  return pickTarget(code, arch);
}
