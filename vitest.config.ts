import { defineConfig } from "vitest/config";
import { environment, type Release, RUNTIMES } from "./tooling/kfd/src/environment.ts";

const conformance = "{packages,tooling}/*/test/**/*.conformance.test.ts";
const hardware = "{packages,tooling}/*/test/**/*.hardware.test.ts";
const onRocr = "tooling/kfd/test/**/*.rocr.test.ts";
const minutes = 60_000;

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["{packages,tooling}/*/test/**/*.test.ts"],
          exclude: [conformance, hardware, onRocr],
          testTimeout: 1 * minutes,
        },
      },
      {
        test: {
          name: "conformance",
          include: [conformance, "examples/*/*.conformance.test.ts"],
          testTimeout: 10 * minutes,
          hookTimeout: 30 * minutes,
        },
      },
      // These run inside a process that has the driver stand-in preloaded, once for each runtime.
      ...Object.keys(RUNTIMES).map((release) => ({
        test: {
          name: `conformance:rocr-${release}`,
          include: [onRocr],
          env: environment(release as Release),
          globalSetup: "tooling/kfd/vitest.setup.ts",
          testTimeout: 10 * minutes,
          hookTimeout: 30 * minutes,
        },
      })),
      {
        test: {
          name: "hardware",
          include: [hardware],
          testTimeout: 10 * minutes,
          hookTimeout: 30 * minutes,
          fileParallelism: false,
        },
      },
    ],
  },
});
