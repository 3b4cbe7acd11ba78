import type { LoaderErrorCode } from "@gpu/loader";
import type { Test } from "../test.ts";
import type { Measured, MeasureOptions } from "./measurements.ts";
import type { Attempt } from "./runner.ts";

/** The parent sends a worker one request for each test. */
export interface Request {
  readonly test: Test;
  readonly timeoutSeconds: number;
  readonly measure: MeasureOptions;
}

/** A worker answers a request with any amount of `output`, and then with one of the other replies. */
export type Reply =
  | { readonly type: "output"; readonly bytes: Uint8Array }
  | {
      readonly type: "done";
      readonly attempt: Attempt;
      readonly reusable: boolean;
      readonly measured?: Measured;
    }
  | { readonly type: "no-device"; readonly code: LoaderErrorCode; readonly message: string };
