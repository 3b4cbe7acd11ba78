/** `--check` and its reports, in `gpu load`, `gpu test` and the demo. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { gpu, program } from "./binaries.ts";
import { folderWith, inFolder } from "./start.ts";

const overruns = program("overruns");
const read = (folder, name) => readFileSync(join(folder, name), "utf8");

describe("gpu load --check", () => {
  test("prints findings after the program's output, writes them to files, and gives 66", async () => {
    const folder = folderWith({ overruns });
    const { status, stdout, stderr } = await inFolder(
      folder,
      "gpu --check --json a.json --sarif a.sarif ./overruns stale",
    );
    expect([status, stdout]).toEqual([66, "after\n"]);
    expect(stderr).toMatch(
      /^gpu: use-after-free: .*overruns\.c:\d+.*freed by .*allocated by .*\ngpu: 1 finding: 1 use-after-free\n$/s,
    );
    expect(JSON.parse(read(folder, "a.json")).findings).toMatchObject([{ kind: "use-after-free" }]);
    expect(JSON.parse(read(folder, "a.sarif")).runs[0].results).toMatchObject([{ ruleId: "use-after-free" }]);
  });

  test("--json - writes to stdout, as it does in gpu test", async () => {
    const { stdout } = await inFolder(folderWith({ overruns }), "gpu --check --json - ./overruns stale");
    expect(JSON.parse(stdout.replace(/^after\n/, "")).findings).toMatchObject([{ kind: "use-after-free" }]);
  });

  test("takes a program that has a check's name", async () => {
    expect((await inFolder(folderWith({ races: overruns }), "gpu --check races stale")).status).toBe(66);
  });

  test("is silent once a suppression matches, and replaces the last run's report", async () => {
    const folder = folderWith({
      overruns,
      rules: "use-after-free:overruns.c\n",
      "a.json": '{"findings": [1]}',
    });
    const ended = await inFolder(
      folder,
      "gpu --check=bounds,races --suppressions rules --json a.json ./overruns stale",
    );
    expect(ended).toEqual({ status: 0, stdout: "after\n", stderr: "" });
    expect(JSON.parse(read(folder, "a.json")).findings).toEqual([]);
  });

  test("still writes a kernel's output", async () => {
    const folder = folderWith({
      squares: readFileSync(new URL("../images/squares-gfx1030.hsaco", import.meta.url)),
    });
    const { status } = await inFolder(
      folder,
      "gpu --check --threads 3 --kernel squares --arg out:result:8 ./squares",
    );
    expect([status, [...readFileSync(join(folder, "result"))]]).toEqual([66, [0, 0, 0, 0, 1, 0, 0, 0]]);
  });

  test("--suppressions alone says that nothing is checked", async () => {
    const folder = folderWith({ overruns, rules: "races:flag\n" });
    const { status, stderr } = await inFolder(
      folder,
      "gpu --device emulator --suppressions rules ./overruns write 0",
    );
    expect([status, stderr]).toEqual([
      0,
      "gpu: nothing is checked, since --suppressions does not imply --check\n",
    ]);
  });

  test.each([
    ["--check=race", 'there is no check "race"; choose from bounds, races'],
    ["--check races,bounds", "write --check=races,bounds"],
    ["--check --json - --sarif -", "cannot both go to stdout"],
    ["--sarif a.sarif", "--sarif writes what --check finds, so it needs --check"],
    ["--check --suppressions missing", "missing: ENOENT"],
    ["--check --suppressions rules --json rules", "rules"],
  ])("refuses %s before the program runs", async (flags, problem) => {
    const folder = folderWith({ overruns, rules: "races:flag\n" });
    const ended = await inFolder(folder, `gpu ${flags} ./overruns stale`);
    expect(ended).toEqual({ status: 125, stdout: "", stderr: expect.stringContaining(problem) });
    expect(read(folder, "rules")).toBe("races:flag\n");
  });
});

describe("gpu test", () => {
  const manifest = (...tests) =>
    JSON.stringify({ tests: tests.map((each) => ({ image: "overruns", ...each })) });

  test("--check fails the tests that have findings, in the text, JUnit, JSON and SARIF", async () => {
    const tests = manifest(
      { name: "clean", args: ["write", "1"] },
      { name: "stale", args: ["stale"] },
      { name: "own status", args: ["write", "10", "3"], status: 3 },
      { name: "expected", args: ["twice"], status: 66 },
      { name: "silenced", args: ["twice"], flags: ["--suppressions", "rules"] },
    );
    const folder = folderWith({ overruns, "gpu-tests.json": tests, rules: "double-free:on_heap" });
    const { status, stdout } = await inFolder(
      folder,
      "gpu test -j 1 --check --junit a.xml --json a.json --sarif a.sarif .",
    );
    const { results } = JSON.parse(read(folder, "a.json"));
    expect([status, ...results.map(({ verdict }) => verdict)]).toEqual([
      1,
      "pass",
      "fail",
      "fail",
      "pass",
      "pass",
    ]);
    expect(results[1]).toMatchObject({
      message: "1 finding: 1 use-after-free",
      findings: [{ address: expect.stringMatching(/^0x/) }],
    });
    expect(stdout).toMatch(/FAIL stale.*\n {2}use-after-free: .*freed by/s);
    expect(read(folder, "a.xml")).toMatch(
      /<failure type="fail" message="1 finding: 1 use-after-free">[^<]*allocated by[^<]*<\/failure>/,
    );
    expect(JSON.parse(read(folder, "a.sarif")).runs[0].results.map(({ ruleId }) => ruleId)).toEqual([
      "use-after-free",
      "heap-overflow",
    ]);
  });

  test("--check needs an equals sign before its list", async () => {
    const { status, stderr } = await inFolder(folderWith({ overruns }), "gpu test --check races .");
    expect([status, stderr]).toEqual([125, expect.stringContaining("write --check=races")]);
  });

  test("--seeds names the first seed that fails, and that seed repeats the failure", async () => {
    const tests = manifest(
      { name: "steady", args: ["write", "1"] },
      { name: "flaky", args: ["order"], flags: ["--blocks", "2"] },
    );
    const folder = folderWith({ overruns, "gpu-tests.json": tests });
    await inFolder(folder, "gpu test -j 1 --seeds 12 --json a.json .");
    const [steady, flaky] = JSON.parse(read(folder, "a.json")).results;
    expect([steady.verdict, steady.seed, flaky.message]).toEqual([
      "pass",
      undefined,
      `with --seed ${flaky.seed}: status 1, expected 0`,
    ]);
    const again = await inFolder(
      folder,
      `for seed in $(seq ${flaky.seed}); do gpu --seed $seed --blocks 2 ./overruns order; echo $?; done`,
    );
    expect(again.stdout).toBe(`${"0\n".repeat(flaky.seed - 1)}1\n`);
  });
});

test("the demo shows a race, with the lines of the example that it names", () => {
  const { stdout } = gpu(["demo"]);
  expect(stdout).toMatch(/data-race: .*missing-barrier\.c:12.*missing-barrier\.c:10/s);
  const source = readFileSync(
    new URL("../../../examples/09-missing-barrier.c", import.meta.url),
    "utf8",
  ).split("\n");
  for (const line of [10, 11, 12]) expect(stdout).toContain(`  ${line}  ${source[line - 1]}\n`);
});
