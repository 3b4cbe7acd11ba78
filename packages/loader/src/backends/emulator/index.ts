import { CLOCK_FREQUENCY, LIMITS, Machine } from "@gpu/emulator";
import { translationsFolder } from "@gpu/toolchain/cache-folder";
import { wantsChecker } from "../../device/check-options.ts";
import type { Backend, DeviceInfo } from "../../device/device.ts";
import { LoaderError } from "../../errors.ts";
import { EmulatorDevice } from "./device.ts";
import { checked } from "./errors.ts";
import { emulatedImage } from "./module.ts";

/** What it calls itself when no image says otherwise. It runs every target that it knows all the same. */
const DEFAULT_TARGET = "gfx1030";
const MAX_GRID = 2 ** 32 - 1;

/** The checks are loaded only for a device that wants them. */
let checks: typeof import("@gpu/check") | undefined;

export const backend: Backend = {
  start({ emulator = {} }) {
    if (!wantsChecker(emulator)) return undefined;
    return import("@gpu/check").then((loaded) => {
      checks = loaded;
    });
  },

  list: () => [describe(DEFAULT_TARGET)],

  open({ index = 0, image, emulator = {} }) {
    if (index !== 0)
      throw new LoaderError("NO_DEVICE", `there is no device emulator:${index}, only emulator:0`);
    const info = describe(image ? emulatedImage(image).target : DEFAULT_TARGET);
    // How long a wave spins depends on the order of waves, and a profile must repeat.
    const { workers, seed } = emulator.profile ? { workers: 1, seed: emulator.seed ?? 0 } : emulator;
    const checker = wantsChecker(emulator)
      ? checked(() => checks && new checks.Checker({ check: false, ...emulator }))
      : undefined;
    const createProbes = checker?.createProbes;
    const machine = checked(
      () => new Machine({ workers, seed, createProbes, cacheDirectory: translationsFolder() }),
    );
    return new EmulatorDevice(machine, { ...info, lockStep: seed !== undefined }, checker);
  },
};

function describe(target: string): DeviceInfo {
  const { threadsPerBlock, residentWaves } = LIMITS;
  return {
    backend: "emulator",
    index: 0,
    emulated: true,
    name: "AMDGPU emulator",
    target,
    maxThreadsPerBlock: threadsPerBlock,
    maxThreads: [threadsPerBlock, threadsPerBlock, threadsPerBlock],
    maxBlocks: [MAX_GRID, MAX_GRID, MAX_GRID],
    residentWaves,
    clockFrequency: BigInt(CLOCK_FREQUENCY),
  };
}
