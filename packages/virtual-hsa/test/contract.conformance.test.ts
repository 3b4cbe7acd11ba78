// The loader's HSA back end, which was written for real GPUs, on this runtime.
import { readFileSync } from "node:fs";
import { imagePath } from "@gpu-tooling/device-client";
import { backend } from "../../loader/src/backends/hsa/index.ts";
import { kernelContract } from "../../loader/test/contract/kernels.ts";
import { memoryContract, moduleContract } from "../../loader/test/contract/memory.ts";
import { runtimeVariables } from "../dist/installation.js";
import { findLibrary } from "../dist/library.js";

Object.assign(process.env, runtimeVariables({ arch: "gfx1030" }), {
  GPU_HSA_LIBRARY: (await findLibrary()).path,
});

const target = { open: () => backend.open({}), image: (name) => readFileSync(imagePath(name)) };

memoryContract(target);
moduleContract(target);
kernelContract(target);
