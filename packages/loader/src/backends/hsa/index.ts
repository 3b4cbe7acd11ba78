import { Library } from "@gpu/hsa-ffi";
import type { Backend } from "../../device/device.ts";
import { HsaDevice } from "./device.ts";
import { choose, describeGpus, startRuntime } from "./gpus.ts";

export const backend: Backend = {
  list: () =>
    startRuntime({}, (runtime) => {
      using _ = runtime;
      return describeGpus(runtime);
    }),

  describeDriver() {
    const { version = "of unknown version", file } = Library.open();
    return `HSA runtime library ${version}, from ${file}`;
  },

  open: ({ index, image }) =>
    startRuntime(
      { catchFaults: true },
      (runtime) => new HsaDevice(runtime, choose(describeGpus(runtime), index, image)),
    ),
};
