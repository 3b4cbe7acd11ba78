import type { LoaderErrorCode } from "@gpu/loader";
import type { Test } from "../test.ts";
import type { Attempt } from "./runner.ts";

/** From the parent to a worker. */
export interface Request {
  readonly test: Test;
  readonly timeoutSeconds: number;
}

/** From a worker. A request is answered by any amount of `output`, and then by one of the others. */
export type Reply =
  | { readonly type: "output"; readonly bytes: Uint8Array }
  | { readonly type: "done"; readonly attempt: Attempt; readonly reusable: boolean }
  | { readonly type: "no-device"; readonly code: LoaderErrorCode; readonly message: string };
