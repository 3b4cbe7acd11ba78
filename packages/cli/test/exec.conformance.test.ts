// gpu exec as its users meet it: in a shell, around real HIP and OpenMP programs.
import { once } from "node:events";
import { copyFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildProgram, serverOf } from "@gpu-tooling/host-programs";
import { describe, expect, test } from "vitest";
import { isRunning } from "../../virtual-hsa/src/launch/processes.ts";
import { BIN, program } from "./binaries.ts";
import { folderWith, inFolder, start } from "./start.ts";

const app = await buildProgram("hip-5", "behaviours.hip", { flags: ["-g"] });
const openMp = await buildProgram("llvm-19", "vector-add.c", { arch: "gfx90a" });
const VECTOR_ADD = "device: sum[7] = 21\nhost: 0 wrong\n";
const SOON = { timeout: 20_000 };

const gpu = (...args) => start(args).ended;
const shell = (line, files) => inFolder(folderWith(files), line);

/** Starts a program that waits, and returns the numbers of its process and its server. */
async function startSleeper(...command) {
  const run = start(["exec", ...command, app, "sleep"]);
  const pid = Number((await once(run.child.stdout, "data"))[0]);
  return { ...run, pid, server: serverOf(pid) };
}

const expectGone = (...pids) => expect.poll(() => pids.filter(isRunning), SOON).toEqual([]);

describe("the target", () => {
  test("is chosen by each process that a shell starts", async () => {
    const { status, stdout, stderr } = await gpu("exec", "--stats", "sh", "-c", `${app} & ${openMp}; wait`);
    expect({ status, stdout }).toEqual({ status: 0, stdout: VECTOR_ADD });
    expect(stderr).toMatch(/statistics for behaviours \(process \d+\) on gfx1030\n/);
    expect(stderr).toMatch(/statistics for vector-add \(process \d+\) on gfx90a:sramecc\+:xnack-\n/);
  });

  test.each([
    [app, "behaviours holds code for gfx1030"],
    [openMp, "vector-add holds code for gfx90a"],
  ])("that does not suit the program ends it, and says what it holds (%#)", async (path, held) => {
    expect(await gpu("exec", "--arch", "gfx1100", path)).toMatchObject({
      status: 125,
      stdout: "",
      stderr: expect.stringContaining(`${held}, which does not run on gfx1100`),
    });
  });
});

describe("no region runs on the host in silence", () => {
  test("in a program that was built without offloading", async () => {
    const hostOnly = { defaultArch: "", recipe: () => ({ before: ["clang-19", "-fopenmp"] }) };
    const path = await buildProgram(
      hostOnly,
      join(import.meta.dirname, "../../../tooling/bench/workloads/one-region.c"),
    );
    expect((await gpu("exec", path)).stderr).toBe(`gpu: ${path} ended without any use of the GPU\n`);
  });

  test("where GCC's plug-in cannot be loaded", async () => {
    const line = `LD_LIBRARY_PATH=$PWD gpu exec sh -c '${await buildProgram("gcc-12", "vector-add.c")}; echo $?'`;
    expect(await shell(line, { "libgomp-plugin-gcn.so.1": "damaged" })).toMatchObject({
      stdout: expect.stringMatching(/ran on the host\n125\n$/),
      stderr: expect.stringContaining("could only run on the host"),
    });
  });

  test("but a command that needs no GPU gets a notice only in place of a report", async () => {
    expect(await gpu("exec", "true")).toEqual({ status: 0, stdout: "", stderr: "" });
    expect((await gpu("exec", "--stats", "true")).stderr).toBe(
      "gpu: true ended without any use of the GPU\n",
    );
  });
});

describe("the command's surroundings pass through", () => {
  test("streams, further descriptors, variables and the status", async () => {
    const line = "echo in | gpu exec --env A=b=c sh -c 'cat; cat <&3; echo $A >&4; exit 7' 3<three 4>&2";
    expect(await shell(line, { three: "three\n" })).toEqual({
      status: 7,
      stdout: "in\nthree\n",
      stderr: "b=c\n",
    });
    expect(await gpu("exec", app, "exit", "9")).toEqual({ status: 9, stdout: "", stderr: "" });
  });

  test("a signal goes to the command, which may handle it", async () => {
    const run = start(["exec", "sh", "-c", "trap 'exit 42' USR1; echo ready; while :; do sleep 0.1; done"]);
    await run.printed("ready");
    run.child.kill("SIGUSR1");
    expect((await run.ended).status).toBe(42);
  });

  test.each(["SIGTERM", "SIGINT"])(
    "%s ends us as it ends the program, and nothing is left",
    async (signal) => {
      const { child, ended, pid, server } = await startSleeper();
      child.kill(signal);
      await ended;
      expect(child.signalCode).toBe(signal);
      await expectGone(pid, server);
    },
  );

  test("a crash of the host code is the same crash", async () => {
    const run = start(["exec", "sh", "-c", "kill -SEGV $$"], { shell: 'ulimit -c 0; exec "$@"' });
    await run.ended;
    expect(run.child.signalCode).toBe("SIGSEGV");
  });

  test("SIGHUP stays ignored under nohup", async () => {
    const run = start(["exec", "sh", "-c", "kill -HUP $$; exit 5"], {
      shell: "trap '' HUP; \"$@\"; exit $?",
    });
    expect((await run.ended).status).toBe(5);
  });
});

describe("nothing outlives the command", () => {
  test("when we are killed", async () => {
    const { child, pid, server } = await startSleeper("sh", "-c", '"$@"; sleep 1000', "sh");
    const parent = Number(readFileSync(`/proc/${pid}/status`, "latin1").match(/^PPid:\s*(\d+)/m)[1]);
    child.kill("SIGKILL");
    await expectGone(pid, server, parent);
  });

  test("when it leaves a GPU process in the background", async () => {
    const { stdout, stderr } = await shell(`mkfifo pid; gpu exec sh -c '${app} sleep >pid & head -n 1 pid'`);
    expect(stderr).toMatch(/behaviours \(process \d+\) was still running when sh ended, and has been killed/);
    await expectGone(Number(stdout));
  });

  test("not even a temporary file, after a fault", async () => {
    const folder = folderWith();
    expect((await inFolder(folder, `export TMPDIR=$PWD; gpu exec ${app} overrun`)).status).toBe(139);
    expect(readdirSync(folder)).toEqual([]);
  });
});

describe("a kernel's ending", () => {
  test.each([
    ["overrun", 139, /write of 4 bytes.*store.*behaviours\.hip:9/s],
    ["trap", 132, /trap.*behaviours\.hip:11/s],
    ["assert", 134, /`value == 0' failed/],
  ])("%s gives status %i and a report", async (action, status, report) => {
    expect(await gpu("exec", app, action)).toMatchObject({ status, stderr: expect.stringMatching(report) });
  });

  test("--slack forgives a small overrun, as hardware does", async () => {
    expect(await gpu("exec", "--slack", app, "overrun")).toEqual({ status: 0, stdout: "", stderr: "" });
  });

  test("--timeout says where the waves are", async () => {
    expect(await gpu("exec", "--timeout", "10", app, "loop")).toMatchObject({
      status: 124,
      stderr: expect.stringMatching(/timed out after 10 s.*count_forever/s),
    });
  });

  test("--timeout also ends what never used the GPU", async () => {
    expect(await gpu("exec", "--timeout", "0.1", "sleep", "1000")).toMatchObject({
      status: 124,
      stderr: "gpu: timed out after 0.1 s\n",
    });
  });
});

describe("the flags", () => {
  test("--gpus", async () => {
    expect((await gpu("exec", "--gpus", "3", app, "gpus")).stdout).toBe("3\n");
  });

  test("--seed repeats an order of waves, and another changes it", async () => {
    const order = async (seed) => (await gpu("exec", "--seed", seed, app, "order")).stdout;
    const first = await order("1");
    expect(first).toMatch(/^(\d+ ){16}$/);
    expect(await order("1")).toBe(first);
    expect(await order("2")).not.toBe(first);
  });

  test("--leak-check lists the program's blocks, and none of HIP's own", async () => {
    expect((await gpu("exec", "--leak-check", app, "leak")).stderr).toMatch(
      /: 400 bytes in 1 block never freed\n/,
    );
    expect((await gpu("exec", "--leak-check", app, "store")).stderr).toMatch(/: no leaks\n$/);
  });

  test("--stats and --trace name the kernel", async () => {
    const folder = folderWith();
    const { stderr } = await inFolder(folder, `gpu exec --stats --trace trace.json ${app} store`);
    expect(stderr).toMatch(/^ +1 +[\d.]+ {2}store$/m);
    const { traceEvents } = JSON.parse(readFileSync(join(folder, "trace.json"), "utf8"));
    const kernels = traceEvents.filter(({ cat }) => cat === "kernel");
    expect(kernels).toMatchObject([{ name: "store", args: { blocks: [1, 1, 1] } }]);
    expect(kernels[0].ts).toBeGreaterThan(0);
  });
});

describe("a host program in an image's place", () => {
  test.skipIf(existsSync("/dev/kfd"))("runs on the emulator, with a notice", async () => {
    expect(await start([openMp], { env: { GPU_DEVICE: "" } }).ended).toEqual({
      status: 0,
      stdout: VECTOR_ADD,
      stderr: expect.stringContaining("no AMD GPU, so running on the emulator"),
    });
  });

  test("is found in the working folder, and takes a host program's flags", async () => {
    const folder = folderWith();
    copyFileSync(app, join(folder, "app"));
    expect(await inFolder(folder, "gpu --gpus 2 app gpus")).toEqual({ status: 0, stdout: "2\n", stderr: "" });
  });

  // This is what gpu exec ctest comes to where gpu is CMake's emulator.
  test("runs under an outer gpu exec, whose reports then have it", async () => {
    expect(await gpu("exec", "--stats", process.execPath, BIN, openMp)).toMatchObject({
      status: 0,
      stdout: VECTOR_ADD,
      stderr: expect.stringContaining("statistics for vector-add"),
    });
  });

  test("is a container of images for --kernel", async () => {
    expect((await gpu("--device", "emulator", "--kernel", "trap", app)).status).toBe(132);
  });

  test("is a test for gpu test, beside images, but a program with no GPU code is not", async () => {
    const folder = folderWith({ hello: program("hello") });
    copyFileSync(openMp, join(folder, "openmp"));
    copyFileSync("/bin/false", join(folder, "false"));
    const { status, stdout } = await inFolder(folder, "gpu test .");
    expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringContaining("2 of 2 passed") });
  });

  test("takes its flags from a manifest, and has its fault in gpu test's report", async () => {
    const overrun = { image: app, args: ["overrun"] };
    const tests = [
      { name: "exact", ...overrun },
      { name: "with slack", ...overrun, flags: ["--slack"] },
    ];
    expect(
      await shell("gpu test --threads 64 .", { "gpu-tests.json": JSON.stringify({ tests }) }),
    ).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/exact.*status 139, expected 0: memory fault.*1 of 2 passed/s),
    });
  });
});

test("the command works from a folder whose name the dynamic linker would split", async () => {
  const copy = join(folderWith(), "my tools: gpu");
  const cli = dirname(dirname(BIN));
  mkdirSync(copy);
  for (const part of ["dist", "share"]) cpSync(join(cli, part), join(copy, part), { recursive: true });
  symlinkSync(join(cli, "node_modules"), join(copy, "node_modules"));
  const line = `GPU_CACHE_DIR=$PWD/cache "$node" dist/gpu.js exec ${openMp}`;
  expect(await inFolder(copy, line)).toEqual({ status: 0, stdout: VECTOR_ADD, stderr: "" });
});

test("gpu doctor runs a kernel through the library", async () => {
  const { findings } = JSON.parse(
    (await start(["doctor", "--json"], { env: { GPU_CLANG: "/no/clang" } }).ended).stdout,
  );
  expect(findings.filter(({ subject }) => subject === "gpu exec")).toMatchObject([{ level: "ok" }]);
});
