/** Which GPUs there are, and which of them to use. */
import { type Image, matchTarget } from "@gpu/codeobject";
import { type Agent, constants as c, HsaError, Runtime, type RuntimeOptions } from "@gpu/hsa-ffi";
import type { DeviceInfo, Dim3 } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { driverFailure, startFailure } from "./errors.ts";

/** Hands a new reference to the runtime to `owner`, and takes it back if that throws. */
export function startRuntime<T>(options: RuntimeOptions, owner: (runtime: Runtime) => T): T {
  let runtime: Runtime | undefined;
  try {
    // A trap is an ordinary way for a test to end, and a core file can be as large as the GPU's memory.
    runtime = new Runtime({ coreDumps: false, ...options });
    return owner(runtime);
  } catch (error) {
    runtime?.[Symbol.dispose]();
    if (!(error instanceof HsaError)) throw error;
    throw runtime ? driverFailure("open the GPU", error) : startFailure(error);
  }
}

export function gpusOf(runtime: Runtime): Agent[] {
  return runtime.agents.filter((agent) => agent.type === "gpu");
}

export function describeGpus(runtime: Runtime): DeviceInfo[] {
  return gpusOf(runtime).map(describe);
}

function describe(gpu: Agent, index: number): DeviceInfo {
  const clockFrequency = gpu.numberIfKnown(c.HSA_AMD_AGENT_INFO_TIMESTAMP_FREQUENCY);
  return {
    backend: "hsa",
    index,
    name: gpu.productName || gpu.name,
    // Newer runtimes list generic targets after the GPU's own.
    target: gpu.isas[0]?.replace("amdgcn-amd-amdhsa--", "") ?? gpu.name,
    maxThreadsPerBlock: gpu.number(c.HSA_AGENT_INFO_WORKGROUP_MAX_SIZE),
    maxThreads: dim3(gpu.query(c.HSA_AGENT_INFO_WORKGROUP_MAX_DIM, new Uint16Array(3))),
    maxBlocks: dim3(gpu.query(c.HSA_AGENT_INFO_GRID_MAX_DIM, new Uint32Array(3))),
    residentWaves:
      gpu.number(c.HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT) * gpu.number(c.HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU),
    hardwareId: `amd-${gpu.number(c.HSA_AMD_AGENT_INFO_DOMAIN)}-${gpu.number(c.HSA_AMD_AGENT_INFO_BDFID)}`,
    ...(clockFrequency ? { clockFrequency: BigInt(clockFrequency) } : {}),
  };
}

function dim3([x = 0, y = 0, z = 0]: Iterable<number>): Dim3 {
  return [x, y, z];
}

/** Chooses GPU `index`, or else the first that can run `image`. */
export function choose(
  gpus: readonly DeviceInfo[],
  index: number | undefined,
  image: Image | undefined,
): DeviceInfo {
  if (gpus.length === 0) {
    throw new LoaderError(
      "NO_DEVICE",
      "the HSA runtime finds no GPU. Check that it is new enough for yours, that you can open /dev/dri/renderD*, " +
        "and that ROCR_VISIBLE_DEVICES does not hide it",
    );
  }
  const candidates = gpus.filter((gpu) => index === undefined || gpu.index === index);
  if (candidates.length === 0) {
    const choices = gpus.map((gpu) => `hsa:${gpu.index} (${gpu.target})`).join(", ");
    throw new LoaderError("NO_DEVICE", `there is no hsa:${index}; the AMD GPUs are ${choices}`);
  }
  const chosen = candidates.find((gpu) => image === undefined || matchTarget(image.target, gpu.target).runs);
  if (chosen) return chosen;
  throw wrongTarget(image?.target ?? "", candidates);
}

export function wrongTarget(imageTarget: string, gpus: readonly DeviceInfo[]): LoaderError {
  const found = gpus.map((gpu) => `hsa:${gpu.index} is ${gpu.target}`).join(" and ");
  return new LoaderError(
    "WRONG_TARGET",
    `the image is built for ${imageTarget}, but ${found}. Rebuild it with -mcpu=${gpus[0]?.target}`,
  );
}
