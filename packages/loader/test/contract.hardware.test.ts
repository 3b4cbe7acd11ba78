import { readFileSync } from "node:fs";
import { describe } from "vitest";
import { openDevice } from "../src/index.ts";
import { kernelContract } from "./contract/kernels.ts";
import { memoryContract, moduleContract } from "./contract/memory.ts";
import { realGpus } from "./hardware.ts";

describe.each(await realGpus())("$device", ({ device, imagePath }) => {
  const target = {
    open: () => openDevice({ device }),
    image: async (name) => readFileSync(await imagePath(name)),
  };
  memoryContract(target);
  moduleContract(target);
  kernelContract(target);
});
