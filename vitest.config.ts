import { defineConfig } from "vitest/config";

const conformance = "{packages,tooling}/*/test/**/*.conformance.test.ts";
const hardware = "{packages,tooling}/*/test/**/*.hardware.test.ts";
const minutes = 60_000;

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "unit",
          include: ["{packages,tooling}/*/test/**/*.test.ts"],
          exclude: [conformance, hardware],
          testTimeout: 1 * minutes,
        },
      },
      {
        test: {
          name: "conformance",
          include: [conformance],
          testTimeout: 10 * minutes,
          hookTimeout: 30 * minutes,
        },
      },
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
