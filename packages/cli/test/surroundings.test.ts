// Signals, shells and odd folders around a run.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test, vi } from "vitest";
import { program } from "./binaries.ts";
import { folderWith, inFolder, start } from "./start.ts";

const [hello, endings] = [imagePath("hello"), imagePath("endings")];
const LOOP = ["--device", "emulator", endings, "loop"];
const PATIENT = { timeout: 30_000 };

test("SIGUSR1 interrupts a run, and opens no debugger", async () => {
  const { child, printed, ended } = start(LOOP);
  await printed("loop");
  child.kill("SIGUSR1");
  expect(await ended).toMatchObject({ status: 138, stderr: expect.stringMatching(/^gpu: interrupted/) });
});

test("SIGUSR1 ends a command that runs no program", async () => {
  const { child, printed, ended } = start(["inspect", hello, "-"]);
  await printed("_start");
  child.kill("SIGUSR1");
  expect([(await ended).stderr, child.signalCode]).toEqual(["", "SIGUSR1"]);
});

test.each([
  ['"$@"', 129],
  // Bash and zsh set the variable.
  ['env _=/usr/bin/nohup nohup "$@"', 143],
  [`nohup sh -c '"$@"; exit $?' sh "$@"`, 143],
])("after SIGHUP and then SIGTERM, %s ends with status %i", async (line, status) => {
  const args = ["--device", "emulator", endings, "shell", `kill -HUP $PPID; sleep 1; kill $PPID; sleep 30`];
  expect((await start(args, { shell: line, env: { _: "" } }).ended).status).toBe(status);
});

test("an interruption ends all that system has started", async () => {
  const command = "sh -c 'echo $$ started; exec sleep 100'; echo late";
  const { child, printed, ended } = start(["--device", "emulator", endings, "shell", command]);
  await printed("started");
  child.kill("SIGTERM");
  const [, pid] = /(\d+) started/.exec((await ended).stdout);
  const isGone = () => !existsSync(`/proc/${pid}`) || / Z /.test(readFileSync(`/proc/${pid}/stat`, "latin1"));
  await vi.waitUntil(isGone, PATIENT);
});

test.each([
  [`--kernel scale --arg in:pipe ${imagePath("kernels")}`, "reading pipe"],
  [`--trace pipe ${imagePath("empty")}`, "writing pipe"],
])("gpu %s keeps to its timeout", async (line, activity) => {
  expect(await inFolder(folderWith(), `mkfifo pipe; gpu --timeout 1 ${line}`)).toMatchObject({
    status: 124,
    stderr: expect.stringContaining(`gpu: timed out after 1 s while ${activity}\n`),
  });
});

test("a command of system can open /dev/stderr behind a pipe", async () => {
  const { stdout } = await inFolder(folderWith(), `gpu ${endings} shell 'echo hi >/dev/stderr' 2>&1 | cat`);
  expect(stdout).toBe("run 1: shell\nhi\n");
});

test("system works with no temporary folder", async () => {
  const { stdout } = await inFolder(folderWith(), `TMPDIR=/no/such gpu ${endings} shell 'echo hi'`);
  expect(stdout).toBe("run 1: shell\nhi\n");
});

test("a deleted working folder stops only what needs it", async () => {
  const line = `mkdir gone; cd gone; rmdir ../gone; gpu ${hello}; gpu --kernel scale --arg out:o:8 ${hello}`;
  expect(await inFolder(folderWith(), line)).toMatchObject({
    stdout: "Hello, world, from thread 0 of block 0\n",
    stderr: "gpu: the working folder no longer exists\n",
  });
});

test("an image's name and a variable's value may be any bytes", async () => {
  const folder = folderWith({ tour: program("tour-22") });
  const line = `name=$(printf 'caf\\351'); mv tour "$name"; gpu --env "TOUR_VARIABLE=$name" "$name" </dev/null`;
  expect((await inFolder(folder, line)).stdout).toContain("variable: caf\xe9\n");
});

test("a signal during gpu run's compile leaves no scratch folder", async () => {
  const clang = `#!/bin/sh
    case "$*" in *a.c*) touch "$TMPDIR/a.o"; kill -INT $PPID; exec sleep 100;; *) echo clang version 19.1.7 gfx1030;; esac`;
  const folder = folderWith({ clang, "a.c": "" });
  const line = "chmod +x clang; mkdir tmp; TMPDIR=tmp GPU_CLANG=./clang gpu run --no-libc --arch gfx1030 a.c";
  expect(await inFolder(folder, line)).toMatchObject({ status: 130, stderr: "" });
  expect(readdirSync(join(folder, "tmp"))).toEqual([]);
});
