import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";

const vitest = join(import.meta.dirname, "../../../node_modules/vitest/vitest.mjs");

test.each(["vmThreads", "vmForks"])(
  "the library works in vitest's %s, which has globals of its own",
  (pool) => {
    const cwd = join(import.meta.dirname, "fixtures");
    const { status, stdout, stderr } = spawnSync(process.execPath, [vitest, "run", "--pool", pool], {
      cwd,
      encoding: "utf8",
    });
    expect(status, stdout + stderr).toBe(0);
  },
);
