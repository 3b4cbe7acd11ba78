// How `exec` runs and ends a command. These need no GPU, so they do without the C library.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { exec, readHostProgram } from "../src/index.ts";
import { isRunning } from "../src/launch/processes.ts";

const shell = async (script, options = {}) => {
  const result = await exec("sh", ["-c", script], { emulate: false, ...options });
  return { ...result, stdout: `${result.stdout}`, stderr: `${result.stderr}` };
};

describe.runIf(process.platform === "linux")("exec", () => {
  test("gives the status and both streams, which can be opened by name", async () => {
    expect(
      await shell("cat >/dev/stdout; echo $WORD >/dev/stderr; exit 3", { stdin: "in", env: { WORD: "err" } }),
    ).toEqual({ kind: "exit", status: 3, stdout: "in", stderr: "err\n", processes: [] });
  });

  test("loses none of a long output", async () => {
    expect((await shell("head -c 3000000 /dev/zero")).stdout.length).toBe(3000000);
  });

  test("tells a signal from an exit", async () => {
    expect(await shell("kill -TERM $$")).toMatchObject({ kind: "signal", signal: "SIGTERM", status: 143 });
    expect(await shell("exit 143")).toMatchObject({ kind: "exit", status: 143 });
  });

  test("a timeout ends a command that will not end", async () => {
    expect(await shell("sleep 1000", { timeoutMs: 50 })).toMatchObject({ kind: "timeout", status: 124 });
  });

  test("cancelling ends the descendants, even one in a session of its own", async () => {
    const controller = new AbortController();
    let child;
    const onOutput = (bytes) => {
      child = Number(bytes);
      controller.abort();
    };
    const script = "setsid sh -c 'echo $$; exec sleep 1000' & wait";
    expect(await shell(script, { signal: controller.signal, onOutput })).toMatchObject({
      kind: "cancelled",
      status: 130,
    });
    await expect.poll(() => isRunning(child)).toBe(false);
  });

  test("a signal that has aborted already starts nothing", async () => {
    const folder = mkdtempSync(join(tmpdir(), "gpu-exec-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    expect(await shell("echo >made", { cwd: folder, signal: AbortSignal.abort() })).toMatchObject({
      kind: "cancelled",
    });
    expect(() => readFileSync(join(folder, "made"))).toThrow("ENOENT");
  });

  test("an exception in a callback ends the command, and is rethrown", async () => {
    const onOutput = () => {
      throw new Error("the caller's own");
    };
    await expect(shell("echo; sleep 1000", { onOutput })).rejects.toThrow("the caller's own");
  });

  test.each([
    [["no-such-command"], "CANNOT_START", "it is not on PATH"],
    [["/dev/null"], "CANNOT_START", "permission denied"],
    [["sh", [], { cwd: "/no/folder" }], "CANNOT_START", "the working folder /no/folder does not exist"],
    [[""], "BAD_ARGUMENT", "the command must be"],
    [["sh", "-c"], "BAD_ARGUMENT", "an array of strings"],
    [["sh", [], { gpus: 0 }], "BAD_ARGUMENT", "`gpus` must be"],
    [["sh", [], { timeoutMs: -1 }], "BAD_ARGUMENT", "`timeoutMs` must be"],
    [["sh", [], { arch: "sm_80" }], "BAD_ARGUMENT", "no emulated GPU"],
  ])("refuses %j", async ([command, args, options], code, message) => {
    await expect(exec(command, args, { emulate: false, ...options })).rejects.toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });

  test.each(["/bin/sh", "/dev/zero", "/no/file", import.meta.filename])(
    "%s is no host program for a GPU",
    async (path) => {
      expect(await readHostProgram(path)).toBeUndefined();
    },
  );
});
