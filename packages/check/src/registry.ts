import type { CheckFactory } from "./check.ts";
import type { CheckName } from "./report/names.ts";

/** A new check is a file that exports its factory, a row here, and its name in `report/names.ts`. */
export const REGISTRY: Readonly<Partial<Record<CheckName, CheckFactory>>> = {
  // One row for each check.
};
