import { readFileSync } from "node:fs";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { gpu, scratchFile } from "./binaries.ts";
import { folderWith, inFolder, start } from "./start.ts";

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

test("Ctrl-C ends the run, and the reports name what had not finished", async () => {
  const [junit, json] = [scratchFile("r.xml"), scratchFile("r.json")];
  const interrupt = "sleep 1; kill -INT $(cut -d ' ' -f 4 /proc/$PPID/stat); sleep 100";
  const tests = [
    { name: "quick", args: ["return", "0"] },
    { name: "slow", args: ["shell", interrupt] },
    { name: "last", args: ["return", "1"] },
  ].map((each) => ({ ...each, image: imagePath("endings") }));
  const { stdout, status } = gpuTest(
    "-j1",
    "--junit",
    junit,
    "--json",
    json,
    scratchFile("m.json", JSON.stringify({ tests })),
  );
  expect(status).toBe(130);
  expect(timeless(stdout)).toBe(`INTERRUPTED slow (T on emulator)
  | run 1: shell
1 of 3 passed, 1 interrupted, 1 not started, in T
`);
  expect(readFileSync(junit, "utf8")).toMatch(
    /tests="3" failures="0" errors="2".*"slow".*run 1: shell.*"last"/s,
  );
  expect(JSON.parse(readFileSync(json, "utf8"))).toMatchObject({
    results: [{ name: "quick" }],
    unfinished: [{ name: "slow", output: "run 1: shell\n" }, { name: "last" }],
  });
});

test("a suite that cannot be run replaces the last green report", () => {
  const junit = scratchFile("r.xml", '<testsuites errors="0"/>');
  expect(gpu(["test", "--device", "emulator:3", "--junit", junit, imagePath("empty")]).status).toBe(125);
  expect(readFileSync(junit, "utf8")).toMatch(/errors="1".*<error .*emulator/s);
});

test("--junit - prints nothing but the XML, with any number of jobs", () => {
  expect(gpuTest("-j", "99999999999", "--junit", "-", imagePath("empty")).stdout).toMatch(
    /^<\?xml.*<\/testsuites>\n$/s,
  );
});

test("too few descriptors for the jobs is our own error", async () => {
  const tests = manifest(...Array.from({ length: 20 }, (_, index) => `loop ${index}`));
  const folder = folderWith();
  expect(await inFolder(folder, `ulimit -n 32; gpu test -j 16 --junit r.xml ${tests}`)).toMatchObject({
    status: 125,
    stderr: expect.stringMatching(/^gpu: cannot start a process for a test: .*Run fewer jobs.*\n$/),
  });
  expect(readFileSync(`${folder}/r.xml`, "utf8")).toContain('errors="1"');
});

test("it ends where process groups cannot be killed, as on Windows", async () => {
  const preload = scratchFile(
    "no-groups.cjs",
    `const { kill } = process;
     process.kill = (pid, signal) => pid < 0 ? require("node:assert").fail("no groups") : kill(pid, signal);`,
  );
  const env = { NODE_OPTIONS: `--require ${preload}` };
  expect((await start(["test", "--device", "emulator", imagePath("empty")], { env }).ended).status).toBe(0);
});

test("what is passed over is named on stderr", () => {
  const tests = scratchFile("m.json", JSON.stringify({ timeout: 5, tests: [{ image: imagePath("empty") }] }));
  expect(gpuTest(tests)).toMatchObject({
    status: 0,
    stderr: `gpu: ${tests}: "timeout" is ignored: it belongs in each test\n`,
  });
});
