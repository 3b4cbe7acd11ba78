import { Barriers } from "./barriers.ts";
import { checkBounds } from "./bounds/index.ts";
import type { CheckFactory } from "./check.ts";
import { Races } from "./races/index.ts";
import type { CheckName } from "./report/names.ts";
import { checkUninitialised } from "./uninitialised/index.ts";
import { checkWaits } from "./waits/index.ts";

/** A new check is a file that exports its factory, a row here, and its name in `report/names.ts`. */
export const REGISTRY: Readonly<Partial<Record<CheckName, CheckFactory>>> = {
  bounds: checkBounds,
  uninitialised: checkUninitialised,
  waits: checkWaits,
  races: (context) => new Races(context),
  barriers: (context) => new Barriers(context),
};
