import { type AluInstruction, operationNamed, type Traits } from "../isa/index.ts";
import type { FloatMode, Mode, Setting } from "./vocabulary.ts";

/** The few parts of the mode register, and of the CPU, that arithmetic outside the vector unit depends on. */
export interface FixedModes extends Pick<FloatMode, "flushInputs" | "flushResults"> {
  readonly saturateHalves?: Mode["saturateHalves"];
  readonly fusesMultiplyAdd?: boolean;
}

/** Memory and the matrix unit always round to nearest, flush only singles if anything, and take no output modifiers. */
export function fixedSetting(traits: Traits, modes: FixedModes): Setting {
  const { flushInputs, flushResults, saturateHalves = false, fusesMultiplyAdd = false } = modes;
  const double: FloatMode = { rounding: "nearest", flushInputs: false, flushResults: false };
  const operation = operationNamed("v_nop");
  const instruction: AluInstruction = {
    kind: "alu",
    operation,
    form: {},
    mnemonic: "",
    size: 0,
    dst: [],
    src: [],
  };
  return {
    instruction,
    traits,
    mode: {
      single: { ...double, flushInputs, flushResults },
      double,
      dx10Clamp: true,
      ieee: true,
      saturateHalves,
    },
    host: { fusesMultiplyAdd: () => fusesMultiplyAdd, isStronglyOrdered: false },
  };
}
