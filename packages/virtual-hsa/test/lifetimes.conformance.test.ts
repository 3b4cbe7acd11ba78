// How a program and its server start, idle and end, and what a program in trouble is told.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { buildProgram, serverOf } from "@gpu-tooling/host-programs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { exec } from "../dist/index.js";
import { buildHip, isAlive, runToEnd, sleepsOf, sourcePath } from "./support.ts";

const mishaps = await buildHip("mishaps.hip");
const awaitEnd = (pid) => vi.waitUntil(() => !isAlive(pid), { timeout: 60_000 });

/** Starts a program that prints its process's ID and then waits. */
async function start(action, options = {}, [command, ...args] = [mishaps]) {
  const stop = new AbortController();
  let printed;
  const pid = new Promise((resolve) => {
    printed = resolve;
  });
  let stderr = "";
  const onOutput = (bytes, stream) => {
    if (stream === "stdout") printed(Number(bytes));
    else stderr += bytes;
  };
  const ended = exec(command, [...args, action], { signal: stop.signal, onOutput, ...options });
  onTestFinished(async () => {
    stop.abort();
    await ended;
  });
  return { pid: await pid, ended: ended.then(({ status }) => ({ status, stderr })) };
}

describe("lifetimes", () => {
  test("the server ends when its program is killed with a kernel running, and still reports", async () => {
    const records = [];
    const { pid, ended } = await start("await", { onRecord: (record) => records.push(record) });
    const server = serverOf(pid);
    process.kill(pid, "SIGKILL");
    expect(await ended).toEqual({ status: 137, stderr: "" });
    expect(records.at(-1).statistics.kernels).toContainEqual(
      expect.objectContaining({ name: "store", launches: 1 }),
    );
    await awaitEnd(server);
  });

  test("a program ends when its server is killed, though it is making no call", async () => {
    const { pid, ended } = await start("idle");
    process.kill(serverOf(pid), "SIGKILL");
    expect(await ended).toEqual({ status: 125, stderr: "gpu: the emulator has ended unexpectedly\n" });
  });

  test("a forked child that lives on does not keep its parent's server", async () => {
    const types = [];
    // The child would be ended with the command, so the command is a shell that stays.
    const shell = ["sh", "-c", '"$@"; sleep 600', "sh", mishaps];
    const { pid: child } = await start("fork-and-leave", { onRecord: ({ type }) => types.push(type) }, shell);
    await vi.waitUntil(() => types.includes("end"), { timeout: 60_000 });
    expect(isAlive(child)).toBe(true);
    process.kill(child);
  });

  describe.each(["hip-5", "hip-6"])("under %s", (client) => {
    const run = async (action) => runToEnd(await buildHip("mishaps.hip", client), [action]);

    test("a forked child exits with its own status, and changes nothing of its parent's", async () => {
      expect(await run("fork")).toEqual({
        status: 0,
        stdout: "child: 7\nparent: 1, 0 more children\n",
        stderr: "",
      });
    });

    test("a child that was forked before the GPU was opened has its own", async () => {
      expect(await run("fork-first")).toEqual({ status: 0, stdout: "child: 0\n", stderr: "" });
    });

    test("a child that uses its parent's GPU is told that it cannot", async () => {
      const stderr = expect.stringMatching(
        /^gpu: a process cannot use a GPU that was opened before it was forked.*\n$/,
      );
      expect(await run("fork-and-launch")).toEqual({ status: 0, stdout: "child: 125\n", stderr });
    });
  });

  test("a forked child can open a GPU of its own, and a process can open its own again", async () => {
    const gcc = { defaultArch: "", recipe: () => ({ before: ["gcc"], after: ["-lhsa-runtime64"] }) };
    const { status, stdout, processes } = await exec(await buildProgram(gcc, sourcePath("reopen.c")));
    expect([status, `${stdout}`, processes.length]).toEqual([0, "child: 7, parent: 1\nagain: 3\n", 2]);
  });

  test("the server has the library path that its Node was started with, and not the program's", async () => {
    vi.stubEnv("LD_LIBRARY_PATH", "/for/node");
    onTestFinished(() => void vi.unstubAllEnvs());
    const { pid } = await start("idle", { env: { ...process.env, LD_LIBRARY_PATH: "/for/program" } });
    const variables = readFileSync(`/proc/${serverOf(pid)}/environ`, "latin1").split("\0");
    expect(variables.filter((entry) => entry.startsWith("LD_"))).toEqual(["LD_LIBRARY_PATH=/for/node"]);
  });

  test("an idle server sleeps, and wakes for nothing", async () => {
    const server = serverOf((await start("idle")).pid);
    const [before] = sleepsOf(server);
    await setTimeout(500);
    expect(sleepsOf(server)[0] - before).toBeLessThan(3);
  });
});

describe("mistakes", () => {
  test.each([
    [
      "host-pointer",
      139,
      /^gpu: memory fault: write of 4 bytes .*\n {2}in kernel store.*\n {2}that is the host's memory/,
    ],
    ["unregistered", 139, /^gpu: memory fault: write of 4 bytes .*\n {2}in kernel store/],
    ["use-after-free", 139, /^gpu: memory fault: .* a use after free\n {2}in kernel store/],
    ["device-pointer", 139, /^gpu: the host touched device memory/],
    ["deadlock", 124, /^gpu: deadlock: .*\n {2}1 wave of kernel poll_lds polling LDS/],
  ])("%s ends the program with %i", async (action, status, report) => {
    expect(await runToEnd(mishaps, [action])).toEqual({
      status,
      stdout: "",
      stderr: expect.stringMatching(report),
    });
  });

  test("a driver that outlives a deadlocked test keeps its own status", async () => {
    const result = await exec("sh", ["-c", '"$0" deadlock; exit 8', mishaps]);
    expect(result).toMatchObject({ kind: "exit", status: 8, processes: [{ failure: { kind: "timeout" } }] });
  });

  test.each([
    ["ulimit -f 1000", /^gpu: cannot make the GPU's memory, .*ulimit -f\)\n$/],
    ["ulimit -v 6000000", /^gpu: .*ulimit -v\)/],
    ["export GPU_EXEC_NODE=/no/node", /^gpu: cannot start the emulator with \/no\/node: No such file/],
    ["unset GPU_EXEC_SERVER", /^gpu: this HSA runtime works only under gpu exec/],
  ])("after %s the program cannot start, and is told why", async (setting, message) => {
    const stderr = expect.stringMatching(message);
    expect(await runToEnd("sh", ["-c", `${setting}; exec "$0" none`, mishaps])).toEqual({
      status: 125,
      stdout: "",
      stderr,
    });
  });

  test("with slack the host can read device memory", async () => {
    expect(await runToEnd(mishaps, ["device-pointer"], { slack: true })).toEqual({
      status: 0,
      stdout: "1\n",
      stderr: "",
    });
  });

  test("what is not there fails, with a line that names it", async () => {
    const { status, stdout, stderr } = await runToEnd(mishaps, ["missing"]);
    expect({ status, stdout }).toEqual({ status: 0, stdout: "1\n1\n1\n1\n" });
    expect(stderr.trimEnd().split("\n")).toEqual(
      [/has no IPC/, /has no images/, /of the emulator's 4 GiB/].map((line) => expect.stringMatching(line)),
    );
  });
});

// V8 does not promise that a file can be mapped under a WebAssembly memory.
test.each([20, 22, 24])("on Node %i, the command's workers share the program's memory", async (release) => {
  const gpu = fileURLToPath(new URL("../../cli/dist/gpu.js", import.meta.url));
  const command = spawn(`/opt/node-${release}/bin/node`, [gpu, "exec", "--workers=3", mishaps, "work"]);
  onTestFinished(() => void command.kill());
  const server = serverOf(Number((await once(command.stdout, "data"))[0]));

  // The kernel's atomics on registered memory are all that these threads read anything for, once they have started.
  const readsOf = (thread) =>
    Number(/syscr: (\d+)/.exec(readFileSync(`/proc/${server}/task/${thread}/io`, "latin1"))[1]);
  const busyThreads = () => readdirSync(`/proc/${server}/task`).filter((thread) => readsOf(thread) > 500);
  await vi.waitUntil(() => busyThreads().length >= 3, { timeout: 120_000 });
  expect(busyThreads()).toHaveLength(3);
});
