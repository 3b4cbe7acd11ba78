import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const MAIN = fileURLToPath(new URL("../dist/main.js", import.meta.url));

function stress(args) {
  const TMPDIR = mkdtempSync(join(tmpdir(), "gpu-stress-"));
  onTestFinished(() => rmSync(TMPDIR, { recursive: true }));
  return spawnSync(process.execPath, [MAIN, "--quick", ...args], {
    encoding: "utf8",
    env: { ...process.env, TMPDIR },
  });
}

test.each([
  ["the emulator", 15, []],
  ["ROCr", 4, ["--rocr", "6.3.3", "recovery", "crowd", "garbage", "mutations"]],
])("the quick sizes pass on %s", (_, scenarios, args) => {
  const { status, stdout, stderr } = stress(args);
  expect(status, stdout + stderr).toBe(0);
  expect(stdout.match(/^ok /gm)).toHaveLength(scenarios);
});

test("a leak of 16 KiB a run fails", () => {
  const { status, stdout } = stress(["--leak", "16", "runs"]);
  expect(stdout).toMatch(/^FAIL runs .*\n +- (residentKiB .*\n +- )?heapKiB grew by /m);
  expect(status).toBe(1);
});
