import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { scratchFile } from "./binaries.ts";
import { start } from "./start.ts";

/** What `gpu load` does on every device. Each test has a process of its own, so these may cost it the device. */
export function loadContract(device: string, imagePath: (name: string) => string | Promise<string>) {
  const load = async (flags, image, args = [], options = {}) =>
    start(["--device", device, ...flags, await imagePath(image), ...args], options);
  const result = async (...args: Parameters<typeof load>) => (await load(...args)).ended;

  test.each([
    ["exit 9", 9],
    ["abort", 134],
    ["trap", 132],
    ["bad-address", 139],
  ])("%s from one wave of several gives status %i, after its output", async (line, status) => {
    const args = line.split(" ");
    const ended = await result(["--blocks=2", "-threads", "3"], "endings", args, {
      env: { CUDA_LAUNCH_BLOCKING: "1" },
    });
    expect(ended).toMatchObject({ status, stdout: `run 1: ${args[0]}\n` });
  });

  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ])("%s gives status %i, and says what was running", async (signal, status) => {
    const { child, printed, ended } = await load([], "endings", ["loop"]);
    await printed("run 1: loop\n");
    child.kill(signal);
    expect(await ended).toMatchObject({
      status,
      stderr: expect.stringContaining("interrupted in the kernel _start"),
    });
  });

  test("the indices, shared memory, barriers, shuffles and votes of <gpu.h> work", async () => {
    const grid = "--threads-x=16 --threads-y=4 --threads-z=2 --blocks-x=2 --blocks-y=3 --blocks-z=2";
    const ended = await result([...grid.split(" "), "--shared-bytes=16"], "header");
    expect(ended).toMatchObject({ status: 0, stdout: "1536 threads, 0 wrong\n" });
  });

  test("a timeout ends a wait for stdin, and names it", async () => {
    expect(await result(["--timeout", "3"], "word-count")).toMatchObject({
      status: 124,
      stderr: expect.stringMatching(
        /timed out after 3 s in the kernel _start; pending host calls: 1 x READ_\w+ \(waiting for the host\)/,
      ),
    });
  });

  test("a timeout ends a program whose reader is stuck", async () => {
    const ended = await result(["--timeout", "3", "--threads", "32"], "hello", ["x".repeat(20_000)], {
      read: false,
    });
    expect(ended).toMatchObject({ status: 124, stderr: expect.stringContaining("timed out") });
  });

  test("output that cannot be written is our own error", async () => {
    expect(await result([], "hello", [], { shell: '"$@" >/dev/full' })).toMatchObject({
      status: 125,
      stderr: expect.stringMatching(/^gpu: cannot write to stdout: .*ENOSPC.*\n$/),
    });
  });

  test("an image comes from stdin, and arguments pass untouched, whatever their bytes", async () => {
    const shell = `"$@" "$(printf -- '--threads \\351')" <"$IMAGE"`;
    const { stdout } = await start(["load", "--device", device, "-"], {
      shell,
      env: { IMAGE: await imagePath("hello") },
    }).ended;
    expect(stdout).toBe("Hello, --threads \xe9, from thread 0 of block 0\n");
  });

  test("--kernel takes scalars and files", async () => {
    const from = scratchFile("from", new Uint8Array(Float32Array.of(1, 2, 3).buffer));
    const to = join(dirname(from), "t:o");
    const args = ["i8:-1", `in:${from}`, "f32:2.5", `out:${to}:24`, "u32:0x3"].flatMap((arg) => [
      "--arg",
      arg,
    ]);
    expect(
      await result(["--threads", "4", "--kernel", "nothing", "--kernel", "scale", ...args], "kernels"),
    ).toMatchObject({ status: 0, stderr: "" });
    expect([...new Float64Array(new Uint8Array(readFileSync(to)).buffer)]).toEqual([1.5, 4, 6.5]);
  });

  test("--sandbox keeps a program to its folder, with no system and only the variables given", async () => {
    const outside = scratchFile("outside", "secret words");
    const box = join(dirname(outside), "box");
    mkdirSync(box);
    writeFileSync(join(box, "inside"), "one");
    const count = async (path) => (await result([`--sandbox=${box}`], "word-count", [path])).status;
    expect([await count("inside"), await count("../outside"), await count(outside)]).toEqual([0, 1, 1]);

    const tour = await load(["--sandbox", box, "--env", "TOUR_VARIABLE=given"], "tour-22", [], {
      env: { TOUR_UNSET: "ours" },
    });
    tour.child.stdin.end();
    expect((await tour.ended).stdout).toMatch(/^variable: given\nunset variable: \(none\)$.*^system: -1$/ms);
  });

  test("--trace, --stats and --leak-check report on a run", async () => {
    const trace = scratchFile("trace.json");
    const tour = await load(["--trace", trace, "--stats", "--leak-check"], "tour-19", [], {
      cwd: dirname(trace),
    });
    tour.child.stdin.end();
    const { stderr } = await tour.ended;
    expect(stderr).toMatch(
      /MALLOC +2 +2 .*copy fallbacks: 0\n {2}peak memory: device 31457\d\d bytes.*leak check: no leaks/s,
    );

    const { traceEvents } = JSON.parse(readFileSync(trace, "utf8"));
    const names = (category) => traceEvents.filter(({ cat }) => cat === category).map(({ name }) => name);
    expect(names("kernel")).toEqual(["_begin", "_start", "_end"]);
    expect(names("host call")).toEqual(expect.arrayContaining(["OPEN_FILE", "MALLOC", "EXIT"]));
    expect(names("copy")).toContain("to-device");
    expect(traceEvents.findLast(({ ph }) => ph === "C").args).toEqual({ device: 0, managed: 0, pinned: 0 });
  });

  test("--leak-check lists what is left, and admits what it cannot see", async () => {
    expect((await result(["--leak-check"], "leaky")).stderr).toMatch(
      /124 bytes in 2 blocks never freed\n {2}100 bytes at 0x.*\n {2}24 bytes at 0x/,
    );
    expect((await result(["--leak-check"], "hello")).stderr).toMatch(
      /^gpu: leak check: cannot see single blocks: from LLVM 2/,
    );
  });
}
