import { defineConfig } from "vitest/config";
import { environment } from "./tooling/kfd/src/environment.ts";
import { type ReleaseName, RUNTIMES } from "./tooling/kfd/src/releases.ts";

const conformance = "{packages,tooling}/*/test/**/*.conformance.test.ts";
const hardware = "{packages,tooling}/*/test/**/*.hardware.test.ts";
const recent = "{packages,tooling}/*/test/**/*.recent.test.ts";
const onRocr = "tooling/kfd/test/**/*.rocr.test.ts";
const minutes = 60_000;
const longTimeouts = { testTimeout: 10 * minutes, hookTimeout: 30 * minutes };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["{packages,tooling}/*/test/**/*.test.ts"],
          exclude: [conformance, hardware, recent, onRocr],
          testTimeout: 1 * minutes,
        },
      },
      {
        test: {
          name: "conformance",
          include: [conformance, "examples/*/*.conformance.test.ts"],
          ...longTimeouts,
        },
      },
      { test: { name: "recent", include: [recent], ...longTimeouts } },
      // These run inside a process that has the driver stand-in preloaded, once for each runtime.
      ...Object.entries(RUNTIMES).map(([release, { tier }]) => ({
        test: {
          name: `${tier}:rocr-${release}`,
          include: [onRocr],
          env: environment(release as ReleaseName),
          globalSetup: "tooling/kfd/vitest.setup.ts",
          ...longTimeouts,
        },
      })),
      {
        test: {
          name: "hardware",
          include: [hardware],
          ...longTimeouts,
          fileParallelism: false,
        },
      },
    ],
  },
});
