import { readFileSync, statSync, writeFileSync } from "node:fs";
import type { Child } from "../child.ts";
import { namedPipe } from "../pipe.ts";
import type { Cases, Rig } from "../rig.ts";
import { ENDLESS, PIPE_BYTES, ROW_BYTES, rowsAccepted, rowsCommand } from "../rows.ts";

/** The emulator speaks of a deadlock after three seconds, so a program that outlasts this was not taken for one. */
const LONGER_THAN_A_STALL = ["--timeout", "6"];
const ONLY_TIMED_OUT = { status: 124, stderr: /^gpu: timed out after / };

/** The flags and the mode of abuse.c for each deadlock. The grid has more waves than can be resident. */
const DEADLOCKS = {
  "a flag that nobody sets": [[], "flag"],
  "a lock that lanes of one wave take": [["--threads=2"], "lock"],
  "a barrier across too many blocks": [["--blocks=80", "--threads=256"], "grid"],
} as const;

/** What could hang in silence, or outlast a timeout or a signal. */
export function hangs(rig: Rig): Promise<string> {
  return rig.each({ ...(rig.target.isEmulator && deadlocks), ...terminals, ...longLines });
}

const deadlocks: Cases = {
  ...Object.fromEntries(
    Object.entries(DEADLOCKS).map(([name, [flags, kind]]) => [
      name,
      (rig: Rig) =>
        rig
          .load([...flags, rig.target.images.abuse, "deadlock", kind])
          .expect({ status: 124, stdout: "started\n", stderr: /^gpu: deadlock: .*called from main/s }),
    ]),
  ),
  "a long computation, which is no deadlock": (rig) =>
    rig
      .load([...LONGER_THAN_A_STALL, rig.target.images.abuse], { env: { STALL: "main" } })
      .expect(ONLY_TIMED_OUT),
  "a long wait for stdin, which is no deadlock": (rig) =>
    rig.load([...LONGER_THAN_A_STALL, rig.target.images.abuse, "cat"]).expect(ONLY_TIMED_OUT),
};

/** Prints without end to a terminal that takes nothing, as after Ctrl-S or when ssh stalls. */
async function floodStalledTerminal(rig: Rig, flags: readonly string[]): Promise<Child> {
  // util-linux's `script` owns the terminal. It stops reading that once the pipe that it writes to is full.
  const command = ["script", "--quiet", "--command", "tty >terminal; exec sleep 600", "/dev/null"];
  namedPipe(rig, "unread");
  const script = rig.start(command, { shell: 'exec "$@" 1<>unread' });
  await script.until(
    "making a terminal",
    () => !!statSync(rig.path("terminal"), { throwIfNoEntry: false })?.size,
  );
  const env = { TERMINAL: readFileSync(rig.path("terminal"), "utf8").trim() };
  return rig.load([...flags, ...rowsCommand(rig, ENDLESS)], { env, shell: 'exec "$@" >"$TERMINAL"' });
}

/** The terminal holds less than the pipe behind it. */
const hasFilledTerminal = (rig: Rig) => rowsAccepted(rig) * ROW_BYTES > 2 * PIPE_BYTES;

const terminals: Cases = {
  async "a stalled terminal and a timeout"(rig) {
    const child = await floodStalledTerminal(rig, ["--timeout", `${rig.options.patience / 10}`]);
    await child.expect(ONLY_TIMED_OUT);
    if (!hasFilledTerminal(rig)) throw child.error("the timeout came before the terminal was full");
  },

  async "a stalled terminal and SIGTERM"(rig) {
    const child = await floodStalledTerminal(rig, []);
    await child.until("filling the terminal", () => hasFilledTerminal(rig));
    child.process.kill("SIGTERM");
    await child.expect({ status: 143 }, rig.promptlyMs);
  },
};

const longLines: Cases = {
  async "lines of a megabyte"(rig) {
    const length = 1_000_000;
    writeFileSync(rig.path("lines"), `${"a".padStart(length)}\n${"b".padStart(length)}\n`);
    const child = rig.load([rig.target.images.abuse, "long-lines", "lines", `${length}`]);
    await child.expect({ status: 0, stdout: "a\nb\n", stderr: "" });
  },

  async "a line with no end and a timeout"(rig) {
    const child = rig.load([
      "--timeout",
      "1",
      rig.target.images.abuse,
      "long-lines",
      "/dev/zero",
      "500000000",
    ]);
    await child.expect(ONLY_TIMED_OUT, 1000 + rig.promptlyMs);
  },
};
