import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));

test.each([
  ["the emulator", 9, []],
  ["ROCr", 4, ["--rocr", "6.3.3", "recovery", "crowd", "garbage", "mutations"]],
])("the quick sizes pass on %s", (_, scenarios, args) => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [MAIN, "--quick", ...args], {
    encoding: "utf8",
  });
  expect(status, stdout + stderr).toBe(0);
  expect(stdout.match(/^ok /gm)).toHaveLength(scenarios);
});
