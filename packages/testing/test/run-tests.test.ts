import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runTests, toJUnit } from "@gpu/testing";
import { imagePath } from "@gpu-tooling/device-client";
import { describe, expect, test } from "vitest";
import { isolationContract } from "./isolation.ts";
import { scratch } from "./scratch.ts";

const ending = (line, more = {}) => ({
  name: line,
  image: imagePath("endings"),
  args: line.split(" "),
  ...more,
});
const onEmulator = { device: "emulator", jobs: 1 };

describe("on a warm device", () => {
  isolationContract("emulator", imagePath);

  test("flags, arguments, environment and working folder are each test's own", async () => {
    const cwd = scratch();
    const tour = { image: imagePath("tour-18"), cwd, status: 42 };
    const { results } = await runTests(
      [
        {
          ...tour,
          name: "a",
          flags: ["--threads", "3", "--blocks-x=2"],
          args: ["one"],
          env: { TOUR_VARIABLE: "set" },
        },
        { ...tour, name: "b", flags: ["--threads", "2"] },
      ],
      onEmulator,
    );
    expect(results[0].output).toMatch(/argument: one\n.*\nvariable: set\n.*threads at exit: 6\n/s);
    expect(results[1].output).toMatch(/\nvariable: \(none\)\n.*threads at exit: 2\n/s);
    expect(results.map(({ verdict }) => verdict)).toEqual(["pass", "pass"]);
    expect(readFileSync(join(cwd, "tour.txt"), "utf8")).toMatch(/^first line/);
  });

  test("a test that cannot be run is an error of its own", async () => {
    const folder = scratch({ text: "hello" });
    const { results } = await runTests(
      [
        { name: "text", image: join(folder, "text") },
        { name: "missing", image: join(folder, "missing") },
        ending("return 0", { flags: ["--threads", "5000"] }),
        ending("return 0", { cwd: join(folder, "missing") }),
        ending("return 0"),
      ],
      onEmulator,
    );
    expect(results.map(({ verdict }) => verdict)).toEqual(["error", "error", "error", "error", "pass"]);
    expect(results[1].message).toMatch(/no such file/);
    expect(results[2].message).toMatch(/5000 threads/);
  });

  test("a test can open /dev/stderr, and so can its commands", async () => {
    const { results } = await runTests(
      [
        ending("", { args: ["shell", "echo a >/dev/stderr"] }),
        ending("", { args: ["shell", "echo b >/proc/$PPID/fd/2"] }),
      ],
      onEmulator,
    );
    expect(results.map(({ output }) => output.replace("run 1: shell\n", ""))).toEqual(["a\n", "b\n"]);
  });

  test("--shared-bytes and --seed reach the launch", async () => {
    const hello = (seed) => ({
      name: seed,
      image: imagePath("hello"),
      flags: ["--threads=200", "--seed", seed],
    });
    const { results } = await runTests(
      [hello("1"), hello("2"), hello("1"), ending("return 0", { flags: ["--shared-bytes=1G"] })],
      onEmulator,
    );
    expect(results[2].output).toBe(results[0].output);
    expect(results[1].output).not.toBe(results[0].output);
    expect(results[3]).toMatchObject({ verdict: "error", message: expect.stringContaining("1073741824") });
  });

  test("a bad free fails its test as abort does", async () => {
    const { results } = await runTests(
      [{ name: "a", image: imagePath("frees"), args: ["twice"] }],
      onEmulator,
    );
    expect(results).toMatchObject([{ verdict: "fail", status: 134, output: "before\n" }]);
  });

  test("a long output keeps its start and its end", async () => {
    const [{ output }] = (await runTests([ending("flood 8000")], onEmulator)).results;
    expect(output).toMatch(/^run 1: flood\nline 0 .*\[\d+ bytes left out\].*line 7999 of a long output\n$/s);
    expect(output.length).toBeLessThan(132_000);
  });

  test("jobs run side by side, and cancelling ends those in progress", async () => {
    const controller = new AbortController();
    const { results } = await runTests([ending("loop"), ending("return 0"), ending("loop")], {
      device: "emulator",
      jobs: 2,
      signal: controller.signal,
      onResult: () => controller.abort(),
    });
    expect(results).toMatchObject([{ name: "return 0", verdict: "pass" }]);
  });

  test("a device that is not there stops the run", async () => {
    await expect(runTests([ending("return 0")], { device: "emulator:3" })).rejects.toMatchObject({
      code: "NO_DEVICE",
    });
    await expect(runTests([ending("return 0")], { device: "tpu" })).rejects.toThrow(/no device "tpu"/);
  });
});

describe("under another loader", () => {
  const loader = (script) => [process.execPath, "-e", script, "--"];

  test("it gets LLVM's command line, the environment and the folder", async () => {
    const cwd = scratch();
    const script = "console.log(...process.argv.slice(1), process.env.A, process.cwd()); process.exit(3)";
    const one = {
      name: "a",
      image: "/a",
      flags: ["--threads", "2"],
      args: ["x"],
      env: { A: "1" },
      cwd,
      status: 3,
    };
    expect((await runTests([one], { loader: loader(script) })).results).toMatchObject([
      { verdict: "pass", output: `--threads 2 /a x 1 ${cwd}\n` },
    ]);
  });

  test.each([
    ["setInterval(() => {}, 1000)", 0.5, { verdict: "timeout", status: 124 }],
    ["process.kill(process.pid, 'SIGKILL')", 30, { verdict: "fail", status: 137 }],
  ])("%s is no pass", async (script, timeout, expected) => {
    const { results } = await runTests([{ name: "a", image: "a" }], { loader: loader(script), timeout });
    expect(results).toMatchObject([expected]);
  });

  test("a process that leaves the test's group is not waited for", async () => {
    const script = `const child = child_process.spawn("sleep", ["100"], { detached: true, stdio: "inherit" });
      fs.writeFileSync("/dev/stdout", String(child.pid)); child.unref()`;
    const [{ verdict, output }] = (await runTests([{ name: "a", image: "a" }], { loader: loader(script) }))
      .results;
    expect({ verdict, output }).toEqual({ verdict: "pass", output: expect.stringMatching(/^[1-9]\d*$/) });
    process.kill(Number(output));
  });

  test("one that cannot start stops the run", async () => {
    await expect(runTests([{ name: "a", image: "a" }], { loader: ["/no/loader"] })).rejects.toThrow(
      /cannot start the loader/,
    );
  });
});

test("JUnit XML holds any name and any output as text", () => {
  const result = (name, verdict, more) => ({ name, verdict, seconds: 0.25, output: "", ...more });
  const results = [
    result("ok", "pass"),
    result('<a & "b">', "fail", { message: "one\ntwo", output: "\x1b[31m]]>\0\n" }),
    result("slow", "timeout", { message: "late" }),
    result("bad", "error", { message: "no file" }),
  ];
  expect(
    toJUnit({ results, counts: { pass: 1, fail: 1, timeout: 1, error: 1 }, seconds: 1 }),
  ).toMatchInlineSnapshot(`
    "<?xml version="1.0" encoding="UTF-8"?>
    <testsuites name="gpu" tests="4" failures="2" errors="1" time="1.000">
      <testsuite name="gpu" tests="4" failures="2" errors="1" time="1.000">
        <testcase name="ok" classname="gpu" time="0.250">
        </testcase>
        <testcase name="&#60;a &#38; &#34;b&#34;&#62;" classname="gpu" time="0.250">
          <failure type="fail" message="one&#10;two">one
    two</failure>
          <system-out>\\x1b[31m]]&#62;\\x00
    </system-out>
        </testcase>
        <testcase name="slow" classname="gpu" time="0.250">
          <failure type="timeout" message="late">late</failure>
        </testcase>
        <testcase name="bad" classname="gpu" time="0.250">
          <error type="error" message="no file">no file</error>
        </testcase>
      </testsuite>
    </testsuites>
    "
  `);
});

test("JUnit XML keeps line ends, tabs and joiners", () => {
  const [name, output] = [
    "a\tb \u{1f469}\u200d\u{1f4bb} \u0645\u06cc\u200c\u0631\u0648\u0645",
    "one\r\ntwo\t",
  ];
  const counts = { pass: 1, fail: 0, timeout: 0, error: 0 };
  const xml = toJUnit({ results: [{ name, verdict: "pass", seconds: 0, output }], counts, seconds: 0 });
  expect(xml).toContain(`name="${name.replace("\t", "&#9;")}"`);
  expect(xml).toContain("<system-out>one&#13;\ntwo\t</system-out>");
});
