/** Translation is a pure function: the same code and key give the same WebAssembly, wherever the code lies. */

import type { Instruction } from "../isa/index.ts";
import type { FunctionBuilder } from "../wasm/function.ts";
import type { Stop } from "./context.ts";
import { THIS_HOST, type TranslationKey } from "./key.ts";
import { Region } from "./region/region.ts";
import { stepsOf } from "./region/scan.ts";
import { planRegularRuns } from "./regular/runs.ts";

/** The function has `REGION_SIGNATURE`, and calls routines, services and host functions by name. */
export function translate(code: Int32Array, key: TranslationKey): FunctionBuilder {
  const steps = stepsOf(code, key);
  const runs = key.strides && planRegularRuns(new Region(key), steps, key.entries, key.strides);
  return new Region(key).translate(steps, runs);
}

/** Why a wave is stuck at an instruction. This translates the instruction, so it cannot disagree with the run. */
export function whyStuck(instruction: Instruction, variant: number): Stop | undefined {
  const region = new Region({ variant, entries: [0], isRepeatable: false, host: THIS_HOST });
  region.translate([{ offset: 0, instruction }]);
  return region.lastStop;
}
