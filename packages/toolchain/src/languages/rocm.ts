// Finds the parts of ROCm. Debian and conda-forge package them separately, so each part may be in another prefix.
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { machine } from "node:os";
import { delimiter, join } from "node:path";
import { ToolchainError } from "../errors.ts";

/** ROCm's maths and work-item functions, as bitcode. */
export interface DeviceLibraries {
  readonly prefix: string;
  readonly folder: string;
  /** Whether they are from ROCm 6.3 or later. Older ones are only right for code object version 4. */
  readonly isRecent: boolean;
}

/** HIP's library for the host. */
export interface HipRuntime {
  readonly prefix: string;
  readonly library: string;
  /** Such as `6.3`. */
  readonly version: string;
}

export interface HipHeaders {
  readonly prefix: string;
  /** Such as `5.2`. */
  readonly version: string;
}

const LIBRARY_FOLDERS = ["lib", "lib64", `lib/${machine()}-linux-gnu`];

const foldersIn = (folder: string) => (existsSync(folder) ? readdirSync(folder) : []);
const newestFirst = (a: string, b: string) => b.localeCompare(a, "en", { numeric: true });
const processorOf = (arch: string) => arch.replace(/:.*/, "");

/** Where to look, in order. `$GPU_ROCM_PATH` hides all other places. */
function prefixes(): string[] {
  const { GPU_ROCM_PATH, ROCM_PATH, HIP_PATH, CONDA_PREFIX } = process.env;
  if (GPU_ROCM_PATH) return GPU_ROCM_PATH.split(delimiter).filter(Boolean);
  const inOpt = foldersIn("/opt").filter((name) => /^(rocm|hip)\b/.test(name));
  const standard = ["rocm", ...inOpt.sort(newestFirst)].map((name) => join("/opt", name));
  return [...new Set([ROCM_PATH, HIP_PATH, CONDA_PREFIX, ...standard, "/usr"])].flatMap((path) => path || []);
}

function missing(what: string, debianPackage: string, condaPackage?: string): ToolchainError {
  const remedies = [
    `On Debian: apt-get install ${debianPackage}`,
    ...(condaPackage ? [`For newer GPUs: micromamba install -c conda-forge ${condaPackage}`] : []),
    "For a ROCm outside /opt: set ROCM_PATH to its folder",
  ];
  return new ToolchainError("NO_TOOL", [`${what}.`, ...remedies].join("\n  "));
}

/** The device libraries that know `arch`, if there are any. Those in `preferred` come first. */
export function findDeviceLibraries(arch: string, preferred?: string): DeviceLibraries | undefined {
  const library = `oclc_isa_version_${processorOf(arch).replace("gfx", "")}.bc`;
  for (const prefix of [...(preferred ? [preferred] : []), ...prefixes()]) {
    const folders = ["", ...LIBRARY_FOLDERS].map((parent) => join(prefix, parent, "amdgcn/bitcode"));
    const folder = folders.find((each) => existsSync(join(each, library)));
    if (folder) return { prefix, folder, isRecent: existsSync(join(folder, "oclc_abi_version_600.bc")) };
  }
  return undefined;
}

export function noDeviceLibraries(arch: string): ToolchainError {
  return missing(
    `ROCm's device libraries for ${arch} were not found`,
    "rocm-device-libs",
    "rocm-device-libs",
  );
}

function runtimeIn(prefix: string): HipRuntime | undefined {
  for (const folder of LIBRARY_FOLDERS.map((name) => join(prefix, name))) {
    // The link with no number comes only with the headers' package, so the numbered ones are looked for.
    const names = foldersIn(folder).filter((name) => /^libamdhip64\.so\.\d+$/.test(name));
    const library = names
      .sort(newestFirst)
      .map((name) => join(folder, name))
      .find(existsSync);
    const version = library && /\.so\.(\d+\.\d+)/.exec(realpathSync(library))?.[1];
    if (library && version) return { prefix, library, version };
  }
  return undefined;
}

/** The runtime has a table of the names of the GPUs that it can drive. */
function knows({ library }: HipRuntime, arch: string): boolean {
  return readFileSync(library).includes(`${processorOf(arch)}\0`);
}

function headersIn(prefix: string): HipHeaders | undefined {
  const path = join(prefix, "include/hip/hip_version.h");
  if (!existsSync(path)) return undefined;
  const numbers = readFileSync(path, "utf8").matchAll(/#define HIP_VERSION_(?:MAJOR|MINOR) (\d+)/g);
  return { prefix, version: Array.from(numbers, ([, number]) => number).join(".") };
}

/** A runtime that knows `arch`. One that has its own headers comes first, since other headers may not quite match. */
export function requireHipRuntime(arch: string): HipRuntime {
  const all = prefixes().flatMap((prefix) => runtimeIn(prefix) ?? []);
  const complete = all.filter(({ prefix }) => headersIn(prefix));
  const runtime = [...new Set([...complete, ...all])].find((each) => knows(each, arch));
  if (runtime) return runtime;
  const versions = all.map(({ version }) => version).join(" or ");
  const problem = all.length > 0 ? `${arch} is unknown to HIP ${versions}` : "HIP's runtime was not found";
  throw missing(problem, "libamdhip64-dev rocm-device-libs", "hip-runtime-amd rocm-device-libs");
}

/** HIP's headers, from `preferred` if it has them. conda-forge has none. */
export function requireHipHeaders(preferred?: string): HipHeaders {
  const headers = [...(preferred ? [preferred] : []), ...prefixes()].map(headersIn).find(Boolean);
  if (headers) return headers;
  throw missing("HIP's headers were not found", "libamdhip64-dev");
}
