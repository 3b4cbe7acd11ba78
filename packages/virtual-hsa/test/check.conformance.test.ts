// The `check` option of `exec`, on a HIP program with planted mistakes.
import { readFileSync } from "node:fs";
import { buildProgram, programPath } from "@gpu-tooling/host-programs";
import { beforeAll, expect, test } from "vitest";
import { exec } from "../dist/index.js";

const lines = readFileSync(programPath("mistakes.hip"), "utf8").split("\n");
const lineOf = (label) => lines.findIndex((line) => line.endsWith(`// ${label}`)) + 1;
let mistakes;

beforeAll(async () => {
  mistakes = await buildProgram("hip-6", "mistakes.hip", { flags: ["-g"] });
});

test.each([
  ["overrun", "buffer-overflow", "fill"],
  ["stale", "use-after-free", "fill"],
  ["unwritten", "uninitialised-value", "branch"],
  ["race", "data-race", "collide"],
])("exec gives the finding of %s as data", async (mode, kind, label) => {
  const { status, findings, processes } = await exec(mistakes, [mode], { check: true });
  expect([status, ...findings.map((finding) => finding.kind)]).toEqual([66, kind]);
  expect(findings[0].sites[0].location.frames.at(-1)).toMatchObject({
    line: lineOf(label),
    pc: expect.any(BigInt),
  });
  expect(processes[0].findings).toEqual(findings);
});

test("what the host has copied counts as written", async () => {
  expect(await exec(mistakes, ["copied"], { check: true })).toMatchObject({ status: 0, findings: [] });
});

test.each([
  [{ check: "everything" }, "there is no check"],
  [{ check: true, suppressions: ["x"] }, "suppression in line 1"],
  [{ check: true, emulate: false }, "only the emulator"],
])("exec refuses %j before the command starts", async (options, message) => {
  await expect(exec("true", [], options)).rejects.toMatchObject({
    code: "BAD_ARGUMENT",
    message: expect.stringContaining(message),
  });
});
