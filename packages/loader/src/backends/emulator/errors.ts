import { EmulatorError, type EmulatorErrorCode } from "@gpu/emulator";
import { asLoaderError } from "../../device/check-options.ts";
import { LoaderError, type LoaderErrorCode } from "../../errors.ts";

const CODES: Readonly<Record<EmulatorErrorCode, LoaderErrorCode>> = {
  BAD_ARGUMENT: "BAD_ARGUMENT",
  BAD_DISPATCH: "BAD_GRID",
  BAD_IMAGE: "BAD_IMAGE",
  NOT_EMULATED: "NOT_EMULATED",
  OUT_OF_MEMORY: "OUT_OF_MEMORY",
  STOPPED: "DEVICE_LOST",
  UNSUPPORTED_TARGET: "WRONG_TARGET",
};

/** Calls the emulator, and gives its errors the loader's codes. */
export function checked<T>(call: () => T): T {
  try {
    return asLoaderError(call);
  } catch (cause) {
    throw cause instanceof EmulatorError
      ? new LoaderError(CODES[cause.code], cause.message, { cause })
      : cause;
  }
}
