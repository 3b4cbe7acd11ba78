import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { BIN, gpu, scratchFile } from "./binaries.ts";

const manifest = (...lines) =>
  scratchFile(
    "m.json",
    JSON.stringify({
      tests: lines.map((name) => ({ name, image: imagePath("endings"), args: name.split(" ") })),
    }),
  );
const gpuTest = (...args) => gpu(["test", "--device", "emulator", ...args]);
const timeless = (text) => text.replace(/[\d.]+ s\b/g, "T");

test("failures are shown with their output, and reports are written", () => {
  const [junit, json] = [scratchFile("new/r.xml"), scratchFile("r.json")];
  const { stdout, stderr, status } = gpuTest(
    "-j1",
    "--junit",
    junit,
    "--json",
    json,
    manifest("return 0", "return 3", "\x07"),
  );
  expect(timeless(stdout)).toBe(`FAIL return 3 (T on emulator)
  status 3, expected 0
  | run 1: return
2 of 3 passed, 1 failed, in T
`);
  expect({ stderr, status }).toEqual({ stderr: "", status: 1 });
  expect(readFileSync(junit, "utf8")).toMatch(/tests="3" failures="1".*name="\\x07"/s);
  expect(JSON.parse(readFileSync(json, "utf8")).results.map((result) => result.status)).toEqual([0, 3, 0]);
});

test("a filter and then a shard choose the tests", () => {
  const tests = manifest("return 0", "abort", "return 1", "return 256");
  const { stdout, status } = gpuTest("--filter", "^ret", "--shard", "1/2", "--json", "-", tests);
  expect(JSON.parse(stdout).results.map(({ name }) => name)).toEqual(["return 0", "return 256"]);
  expect(status).toBe(0);
});

test("an executable runs on the grid that is given", () => {
  const [{ output }] = JSON.parse(
    gpuTest("--threads", "3", "--json", "-", imagePath("hello")).stdout,
  ).results;
  expect(output.match(/Hello/g)).toHaveLength(3);
});

test.each([
  [["--shard", "3/2"], /no shard 3\/2/],
  [["--shard", "half"], /--shard takes/],
  [["-j", "0"], /--jobs takes/],
  [["--filter", "("], /a regular expression/],
  [["--filter", "zzz"], /none of the 1 tests matches/],
  [["--junit", "/dev/null/r.xml"], /\/dev\/null/],
  [["missing"], /missing: no such file/],
])("%j is our own error", (args, message) => {
  expect(gpuTest(...args, imagePath("empty"))).toMatchObject({
    status: 125,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("Ctrl-C ends the run, and reports what had finished", async () => {
  const json = scratchFile("r.json");
  const args = ["test", "--device", "emulator", "-v", "-j1", "--json", json, manifest("return 0", "loop")];
  const child = spawn(process.execPath, [BIN, ...args]);
  await once(child.stdout, "data");
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([130, null]);
  expect(JSON.parse(readFileSync(json, "utf8")).results).toMatchObject([{ name: "return 0" }]);
});
