import { generateCuda } from "./cuda.ts";
import { generateHsa } from "./hsa.ts";
import { generateVirtualHsa } from "./virtual-hsa.ts";

export const repository = new URL("../../../", import.meta.url);

/** Each generator gives its files' text, by their path in the repository. */
export const generators = { cuda: generateCuda, hsa: generateHsa, "virtual HSA": generateVirtualHsa };
