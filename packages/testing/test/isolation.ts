import { runTests } from "@gpu/testing";
import { expect, test } from "vitest";

/** What must hold on every kind of device. `imagePath` gives the device-client's programs, built for it. */
export function isolationContract(device, imagePath) {
  const ending = (mode, argument = "", more = {}) => ({ name: mode, args: [mode, `${argument}`], ...more });
  const runAll = async (tests) => {
    const image = await imagePath("endings");
    return runTests(
      tests.map((each) => ({ image, ...each })),
      { device, jobs: 1 },
    );
  };

  test("every way of ending gets its verdict, and none reaches the next test", async () => {
    const cases = [
      [ending("return", 0), "pass", 0],
      [ending("return", 3), "fail", 3],
      [ending("exit", 7, { status: 7, flags: ["--blocks", "2"] }), "pass", 7],
      [ending("abort"), "fail", 134],
      [ending("trap", "", { status: 132 }), "pass", 132],
      [ending("bad-address"), "fail", 139],
      [ending("loop", "", { timeout: 4 }), "timeout", 124],
      [ending("return", 0, { status: 1 }), "fail", 0],
    ];
    const { results, counts } = await runAll(cases.map(([each]) => each));
    expect(results.map(({ verdict, status }) => [verdict, status])).toEqual(cases.map(([, ...rest]) => rest));
    expect(results.map(({ output }) => output)).toEqual(cases.map(([{ name }]) => `run 1: ${name}\n`));
    expect(results[5].message).toMatch(/^status 139, expected 0: memory fault/);
    expect(counts).toEqual({ pass: 3, fail: 4, timeout: 1, error: 0 });
  });

  test("the process is kept after a failure, and replaced after a fault or its own death", async () => {
    const who = ending("shell", "echo $PPID");
    const { results } = await runAll([
      who,
      ending("return", 1),
      who,
      ending("trap"),
      who,
      ending("shell", "kill -9 $PPID"),
      who,
    ]);
    const [first, second, third, fourth] = [0, 2, 4, 6].map(
      (index) => /\n(\d+)\n$/.exec(results[index].output)[1],
    );
    expect(second).toBe(first);
    expect(new Set([second, third, fourth]).size).toBe(3);
    expect(results[5]).toMatchObject({
      verdict: "error",
      message: expect.stringContaining("SIGKILL"),
      output: "run 1: shell\n",
    });
  });

  test("neither a leak nor a heap's size reaches the next test", async () => {
    const leak = (mebibytes, heap) => ending("leak", mebibytes, { flags: heap ? ["--heap-size", heap] : [] });
    // CUDA's own heap has 8 MiB unless it is resized.
    const { results } = await runAll([
      leak(5),
      leak(5),
      leak(40, "64M"),
      leak(40, "16M"),
      leak(40, "64M"),
      leak(5),
    ]);
    expect(results.map(({ status }) => status)).toEqual([0, 0, 0, 1, 0, 0]);
  });
}
