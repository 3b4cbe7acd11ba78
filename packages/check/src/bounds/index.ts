/** The check `bounds`. Each kind of memory has a part of its own, since each shows an overrun in another way. */

import type { Check, CheckContext } from "../check.ts";
import { forgiveOverruns } from "./allocations.ts";
import { watchChunks } from "./chunks.ts";
import { watchGlobals } from "./globals.ts";
import { hearCompiledChecks } from "./instrumented.ts";

export function checkBounds(context: CheckContext): Check[] {
  return [forgiveOverruns, watchChunks, watchGlobals, hearCompiledChecks].map((part) => part(context));
}
