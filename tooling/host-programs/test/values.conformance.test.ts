// Unwritten memory and coverage in a HIP program, whose runtime fills and copies memory in ways of its own.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { buildProgram } from "../src/index.ts";
import { runUnderExec } from "./support.ts";

let program;
beforeAll(async () => {
  program = await buildProgram("hip-5", "unwritten.hip", { flags: ["-g"] });
});

test.each(["set", "copy"])("memory that the host has filled by a %s is written", (way) => {
  const result = runUnderExec("--check=uninitialised", program, way);
  expect(result).toEqual({ status: 0, stdout: "number 0 0.500000\n", stderr: "" });
});

test("what a copy stops short of is not, and reaches the host by printf", () => {
  const { status, stderr } = runUnderExec("--check=uninitialised", program, "short");
  expect(status).toBe(66);
  expect(stderr).toMatch(
    /never written reaches a host call.*earlier read of 4 bytes.*unwritten\.hip:5.*1 finding/s,
  );
});

test("coverage adds up over a command's processes", () => {
  const folder = mkdtempSync(join(tmpdir(), "gpu-coverage-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "both.info");
  expect(runUnderExec("--coverage", file, "sh", "-c", '"$0" set && "$0" copy', program).status).toBe(0);
  expect(readFileSync(file, "utf8")).toMatch(/SF:.*unwritten\.hip\nFN:5,_Z5printPKi\nFNDA:2,_Z5printPKi\n/);
});
