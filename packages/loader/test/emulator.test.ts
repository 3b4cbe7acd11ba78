import { readFileSync } from "node:fs";
import { imagePath } from "@gpu-tooling/device-client";
import { backend } from "../src/backends/emulator/index.ts";
import { kernelContract } from "./contract/kernels.ts";
import { memoryContract, moduleContract } from "./contract/memory.ts";

const target = { open: () => backend.open({}), image: (name) => readFileSync(imagePath(name)) };

memoryContract(target);
moduleContract(target);
kernelContract(target);
