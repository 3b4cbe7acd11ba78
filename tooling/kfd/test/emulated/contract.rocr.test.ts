import { readFileSync } from "node:fs";
import { imagePath } from "@gpu-tooling/device-client";
import { backend } from "../../../../packages/loader/src/backends/hsa/index.ts";
import { kernelContract } from "../../../../packages/loader/test/contract/kernels.ts";
import { memoryContract, moduleContract } from "../../../../packages/loader/test/contract/memory.ts";
import { useEmulatedGpus } from "../support.ts";

useEmulatedGpus(["gfx1030"]);

const target = { open: () => backend.open({}), image: (name) => readFileSync(imagePath(name)) };

memoryContract(target);
moduleContract(target);
kernelContract(target);
