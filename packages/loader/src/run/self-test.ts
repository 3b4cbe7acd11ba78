/** Shows that a device really runs code, with no compiler at hand. */

import { LoaderError } from "../errors.ts";
import type { OpenDevice } from "../observe/open-device.ts";
import { checkOptions, type Rules } from "../options.ts";
import { DeviceLock } from "./device-lock.ts";
import { drive } from "./drive.ts";
import { anImageSource, type ImageSource, imageFor, readImagesOrThrow } from "./images.ts";
import { INTERRUPT_RULES, Interruption, type InterruptOptions } from "./interruption.ts";
import { words } from "./words.ts";

/** The options of `selfTest`. */
export interface SelfTestOptions extends InterruptOptions {
  /** This serves a device that has no test of its own. Its kernel `squares` does as `loadSelfTest` describes. */
  readonly image?: ImageSource | undefined;
}

const RULES: Rules<SelfTestOptions> = { ...INTERRUPT_RULES, image: anImageSource };
const THREADS = 64;

/** Runs a small kernel, and throws unless its results are right. Returns false if there was no kernel to run. */
export async function selfTest(device: OpenDevice, given: SelfTestOptions = {}): Promise<boolean> {
  const options = checkOptions("selfTest", given, RULES);
  const failure = (what: string) => new LoaderError("DRIVER_FAILURE", `the test kernel ${what}`);
  const images = options.image === undefined ? undefined : await readImagesOrThrow(options.image, options);
  using lock = new DeviceLock(device);
  await lock.acquired;
  using module = device.loadSelfTest() ?? (images && device.load(imageFor(device, images)));
  const kernel = module?.kernel("squares");
  if (!kernel) return false;

  using results = device.allocate(4 * THREADS, "device");
  device.write(results.address, new Uint8Array(results.size));
  using interruption = new Interruption(options);
  interruption.startClock();
  const launch = kernel.launch({ blocks: [1, 1, 1], threads: [THREADS, 1, 1] }, words(results.address));
  const ending = await drive(launch, { shouldStop: () => interruption.cause !== undefined });
  if (ending === "stopped") launch.abandon();
  if (ending !== "finished")
    throw failure(`did not finish: ${ending === "stopped" ? interruption.cause?.text : ending.message}`);

  const squares = new Uint32Array(Uint8Array.from(device.read(results.address, results.size)).buffer);
  if (squares.some((square, index) => square !== index * index)) throw failure("gave wrong results");
  return true;
}
