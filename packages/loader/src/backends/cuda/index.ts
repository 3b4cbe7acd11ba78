import { matchTarget } from "@gpu/codeobject";
import { CUdevice_attribute as Attribute, type Driver } from "@gpu/cuda-ffi";
import type { Backend, DeviceInfo } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { CudaDevice } from "./device.ts";
import { cudaDriver, startDriver, toLoaderError } from "./driver.ts";

export const backend: Backend = {
  start: ({ exclusive }) => startDriver(exclusive),

  list: () => list(cudaDriver()),

  describeDriver() {
    const version = cudaDriver().driverGetVersion();
    return `the driver supports CUDA ${Math.floor(version / 1000)}.${(version % 1000) / 10}`;
  },

  open({ index, image, exclusive }) {
    const driver = cudaDriver(exclusive);
    const all = list(driver);
    const candidates = all.filter((info) => index === undefined || info.index === index);
    if (candidates.length === 0) {
      throw new LoaderError(
        "NO_DEVICE",
        `there is no device cuda:${index ?? 0}: the driver has ${all.length}`,
      );
    }
    const info = candidates.find(({ target }) => !image || matchTarget(image.target, target).runs);
    if (info) return new CudaDevice(driver, info);

    const present = candidates.map(({ name, target }) => `${name} is ${target}`).join(", and ");
    const remedy = `rebuild it with -march=${candidates[0]?.target}`;
    throw new LoaderError("WRONG_TARGET", `the image is for ${image?.target}, but ${present}; ${remedy}`);
  },
};

function list(driver: Driver): DeviceInfo[] {
  try {
    return Array.from({ length: driver.deviceGetCount() }, (_, index) => describe(driver, index));
  } catch (error) {
    throw toLoaderError(error);
  }
}

function describe(driver: Driver, index: number): DeviceInfo {
  type Suffix<Name> = Name extends `CU_DEVICE_ATTRIBUTE_${infer Rest}` ? Rest : never;
  const device = driver.deviceGet(index);
  const get = (name: Suffix<keyof typeof Attribute>) =>
    driver.deviceGetAttribute(device, Attribute[`CU_DEVICE_ATTRIBUTE_${name}`]);
  return {
    backend: "cuda",
    index,
    name: driver.deviceGetName(device),
    target: `sm_${get("COMPUTE_CAPABILITY_MAJOR")}${get("COMPUTE_CAPABILITY_MINOR")}`,
    maxThreadsPerBlock: get("MAX_THREADS_PER_BLOCK"),
    maxThreads: [get("MAX_BLOCK_DIM_X"), get("MAX_BLOCK_DIM_Y"), get("MAX_BLOCK_DIM_Z")],
    maxBlocks: [get("MAX_GRID_DIM_X"), get("MAX_GRID_DIM_Y"), get("MAX_GRID_DIM_Z")],
    residentWaves: (get("MULTIPROCESSOR_COUNT") * get("MAX_THREADS_PER_MULTIPROCESSOR")) / get("WARP_SIZE"),
    hardwareId: `pci-${driver.deviceGetPCIBusId(device)}`,
  };
}
