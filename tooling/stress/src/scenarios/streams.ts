import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { namedPipe, Piped } from "../pipe.ts";
import type { Cases, Rig } from "../rig.ts";
import {
  checkNoRowLost,
  checkRows,
  ENDLESS,
  PIPE_BYTES,
  ROW_BYTES,
  rowsAccepted,
  rowsCommand,
} from "../rows.ts";

const MEGABYTE = 1_000_000;
const timeout = ({ options }: Rig) => ["--timeout", `${options.patience / 10}`];
const TIMED_OUT = { status: 124, stderr: /^gpu: timed out after / };
/** The pipe and the loader's backlog hold less than this. */
const MOST_ROWS_AHEAD = 200;

/** Readers, writers and disks that misbehave. */
export function streams(rig: Rig): Promise<string> {
  return rig.each({ ...pipes, ...disks, ...inputs });
}

const pipes: Cases = {
  async "a pipe closed from the start"(rig) {
    const piped = new Piped(rig, [rig.target.images.hello]);
    piped.close();
    await piped.child.expect({ status: 141, stderr: "" });
  },

  async "a pipe closed midway"(rig) {
    const piped = new Piped(rig, rowsCommand(rig, ENDLESS));
    void piped.read(MEGABYTE, () => piped.text.length > PIPE_BYTES).then(() => piped.close());
    await piped.child.expect({ status: 141, stderr: "" });
    checkRows(piped.text, PIPE_BYTES);
  },

  async "a slow pipe"(rig) {
    const piped = new Piped(rig, rowsCommand(rig, 150));
    await piped.finish(MEGABYTE / 2, { status: 0, stderr: "" });
    checkRows(piped.text, 150 * ROW_BYTES);
  },

  async "a slow pipe and a timeout"(rig) {
    const piped = new Piped(rig, [...timeout(rig), ...rowsCommand(rig, ENDLESS)]);
    await piped.finish(MEGABYTE / 2, TIMED_OUT);
    checkNoRowLost(rig, piped.text);
  },

  async "a pipe that nobody reads for a while"(rig) {
    const piped = new Piped(rig, rowsCommand(rig, 2 * MOST_ROWS_AHEAD));
    await piped.child.until("filling the pipe", () => rowsAccepted(rig) * ROW_BYTES > PIPE_BYTES);
    await sleep(1500);
    if (rowsAccepted(rig) > MOST_ROWS_AHEAD) throw new Error(`it got ${rowsAccepted(rig)} rows ahead`);
    await piped.finish(10 * MEGABYTE, { status: 0, stderr: "" });
    checkRows(piped.text, 2 * MOST_ROWS_AHEAD * ROW_BYTES);
  },

  async "a pipe that nobody reads and a timeout"(rig) {
    const piped = new Piped(rig, [...timeout(rig), ...rowsCommand(rig, ENDLESS)]);
    await piped.child.expect(TIMED_OUT);
    await piped.read(10 * MEGABYTE);
    checkRows(piped.text, ROW_BYTES);
  },
};

const disks: Cases = {
  async "a disk that is full"(rig) {
    const child = rig.load(rowsCommand(rig, ENDLESS), { shell: 'exec "$@" >/dev/full' });
    await child.expect({ status: 125, stderr: /^gpu: cannot write to stdout: .*ENOSPC.*\n$/ });
  },

  // Filling a real one takes root. A limit on the size of files gives the same short write, and then an error.
  // It is set once the program runs, because drivers make large files of their own.
  async "a disk that fills up"(rig) {
    const [out, room, input] = [rig.path("out"), 503, `${"long ".repeat(40)}\n`.repeat(5)];
    const child = rig.load([rig.target.images.abuse, "cat"], { shell: 'exec "$@" >out' });
    child.process.stdin?.write("first\n");
    await child.until("its first line", () => existsSync(out) && statSync(out).size > 0);
    execFileSync("prlimit", [`--pid=${child.process.pid}`, `--fsize=${room}`]);
    child.process.stdin?.write(input);
    await child.expect({ status: 125, stderr: /^gpu: cannot write to stdout: .*EFBIG.*\n$/ });
    const written = readFileSync(out, "latin1");
    if (written !== `first\n${input}`.slice(0, room)) throw new Error(`the file has ${written.length} bytes`);
  },

  async "a full disk under the trace"(rig) {
    const child = rig.load(["--trace", "/dev/full", rig.target.images.abuse, "lines", "1", "1"]);
    await child.expect({ status: 125, stdout: "1 b\n", stderr: /^gpu: \/dev\/full: .*no space left.*\n$/ });
  },
};

const inputs: Cases = {
  async "stdin that stays silent"(rig) {
    const child = rig.load([...timeout(rig), rig.target.images.abuse, "cat"]);
    child.process.stdin?.write("one line\n");
    await child.expect({ ...TIMED_OUT, stdout: "one line\n" });
  },

  async "endless stdin that is never read"(rig) {
    const child = rig.load([rig.target.images.abuse, "lines", "1", "1"], { shell: 'yes | "$@"' });
    await child.expect({ status: 0, stdout: "1 b\n", stderr: "" });
  },

  async "endless stdin and a timeout"(rig) {
    const child = rig.load([...timeout(rig), rig.target.images.abuse, "cat"], { shell: 'yes | "$@"' });
    await child.expect(TIMED_OUT);
    if (!/^(y\n)+$/.test(child.stdout)) throw child.error("expected whole lines");
  },

  async "endless stdin into head"(rig) {
    const shell = 'yes | { "$@"; echo "status $?" >&2; } | head -n 2';
    const child = rig.load([rig.target.images.abuse, "cat"], { shell });
    await child.expect({ status: 0, stdout: "y\ny\n", stderr: "status 141\n" });
  },

  async "a file that stays silent"(rig) {
    await rig
      .load([...timeout(rig), rig.target.images.abuse, "cat", namedPipe(rig, "input")])
      .expect(TIMED_OUT);
  },

  async "an endless image on stdin"(rig) {
    await rig.load(["-"], { shell: 'yes | "$@"' }).expect({ status: 125, stderr: /^gpu: .*\n$/ });
  },

  async "an image on stdin that stays silent"(rig) {
    await rig.load([...timeout(rig), "-"]).expect(TIMED_OUT);
  },

  async "an endless image in a file"(rig) {
    await rig.load(["/dev/zero"]).expect({ status: 125, stderr: /^gpu: \/dev\/zero: .*\n$/ });
  },
};
