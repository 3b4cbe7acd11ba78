import { closeSync, constants, existsSync, openSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "@gpu-tooling/differential";
import type { Child } from "../child.ts";
import { namedPipe, Piped } from "../pipe.ts";
import type { Rig } from "../rig.ts";
import {
  checkNoRowLost,
  checkRows,
  ENDLESS,
  PIPE_BYTES,
  ROW_BYTES,
  rowsAccepted,
  rowsCommand,
} from "../rows.ts";

const STATUSES = { SIGINT: 130, SIGTERM: 143 } as const;
const MOMENTS_OF_START_UP = 6;

/** Sends the signal, and waits for its status. */
type Interrupt = (child: Child, stdout?: string) => Promise<void>;
type Phase = (rig: Rig, interrupt: Interrupt) => Promise<void>;

/** SIGINT and SIGTERM in every phase of a run. */
export async function signals(rig: Rig): Promise<string> {
  const startUpMs = await timeStartUp(rig);
  const random = new Random(rig.options.seed);
  const cases = Object.entries(STATUSES).flatMap(([signal, status]) => {
    const interrupt: Interrupt = (child, stdout) => {
      child.process.kill(signal as NodeJS.Signals);
      return child.expect({ status, ...(stdout !== undefined && { stdout }) }, rig.promptlyMs);
    };
    const moments = Array.from({ length: MOMENTS_OF_START_UP }, (_, index) =>
      Math.round((startUpMs * (index + random.below(100) / 100)) / MOMENTS_OF_START_UP),
    );
    const phases: Record<string, Phase> = {
      ...(rig.target.hasSlots && { "in the queue for a slot": inQueue }),
      ...PHASES,
      ...Object.fromEntries(moments.map((ms) => [`${ms} ms into the start-up`, after(ms)])),
    };
    return Object.entries(phases).map(([name, phase]) => [
      `${signal} ${name}`,
      (own: Rig) => phase(own, interrupt),
    ]);
  });
  return `${await rig.each(Object.fromEntries(cases))}; the start-up takes ${Math.round(startUpMs)} ms`;
}

const stalled = (rig: Rig, phase: string, flags: readonly string[] = []) =>
  rig.load([...flags, rig.target.images.abuse], { env: { STALL: phase } });

async function timeStartUp(rig: Rig): Promise<number> {
  const start = performance.now();
  const child = stalled(rig, "main");
  await child.printed("in main\n");
  child.kill();
  return performance.now() - start;
}

const after =
  (ms: number): Phase =>
  async (rig, interrupt) => {
    const child = stalled(rig, "main");
    await sleep(ms);
    await interrupt(child);
  };

const inCode =
  (phase: string): Phase =>
  async (rig, interrupt) => {
    const child = stalled(rig, phase);
    await child.printed(`in ${phase}\n`);
    await interrupt(child, `in ${phase}\n`);
  };

/** The image comes through a pipe, whose writer has opened it and says nothing. */
const readingImage =
  (start: (rig: Rig, pipe: string) => Child): Phase =>
  async (rig, interrupt) => {
    const pipe = namedPipe(rig, "image");
    const child = start(rig, pipe);
    await child.until("opening the image", () => {
      try {
        const writer = openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK);
        rig.defer(() => closeSync(writer));
        return true;
      } catch {
        return false;
      }
    });
    await sleep(500);
    await interrupt(child, "");
  };

/** The program prints this many rows, and the signal comes when more wait than the pipe can take. */
const printing =
  (rows: number, bytesPerSecond: number): Phase =>
  async (rig, interrupt) => {
    const piped = new Piped(rig, rowsCommand(rig, rows));
    await piped.child.until("filling the pipe", () => rowsAccepted(rig) * ROW_BYTES > 2 * PIPE_BYTES);
    await Promise.all([interrupt(piped.child), piped.read(bytesPerSecond)]);
    checkNoRowLost(rig, piped.text);
  };

const inQueue: Phase = async (rig, interrupt) => {
  await stalled(rig, "main", ["--slots", "1"]).printed("in main\n");
  const waiter = stalled(rig, "main", ["--slots", "1"]);
  await waiter.until("saying that it waits", () => waiter.stderr.includes("waiting for"));
  await interrupt(waiter, "");
};

const PHASES: Record<string, Phase> = {
  "reading the image from a file": readingImage((rig, pipe) => rig.load([pipe])),
  "reading the image from stdin": readingImage((rig) => rig.load(["-"], { shell: 'exec "$@" <image' })),
  "in a constructor": inCode("constructor"),
  "in main": inCode("main"),
  "in a destructor": inCode("destructor"),
  "printing to a fast reader": printing(ENDLESS, 10_000_000),
  "printing to a slow reader": printing(ENDLESS, 500_000),

  async "waiting for stdin"(rig, interrupt) {
    const child = rig.load([rig.target.images.abuse, "cat"]);
    child.process.stdin?.write("one line\n");
    await child.printed("one line\n");
    await interrupt(child, "one line\n");
  },

  async "waiting for a command"(rig, interrupt) {
    const child = rig.load([rig.target.images.endings, "shell", ": >started; exec sleep 60"]);
    await child.until("starting the command", () => existsSync(rig.path("started")));
    await interrupt(child, "run 1: shell\n");
  },

  // The program has ended, so its status stands if all that it printed gets out.
  async "draining to a reader that crawls"(rig, interrupt) {
    const { piped, rows } = await drainingRows(rig);
    const ended = interrupt(piped.child).catch(() => piped.child.expect({ status: 0 }, 0));
    await Promise.all([ended, piped.read(32_000, () => piped.child.status !== undefined)]);
    await piped.read(10_000_000);
    checkRows(piped.text, rows * ROW_BYTES);
  },

  async "draining to a reader that is stuck"(rig, interrupt) {
    const { piped } = await drainingRows(rig);
    await interrupt(piped.child);
    await piped.read(10_000_000);
    checkRows(piped.text, ROW_BYTES);
  },
};

/** Starts a program that prints twice what the pipe can take, and gives it time to end. */
async function drainingRows(rig: Rig): Promise<{ piped: Piped; rows: number }> {
  const rows = Math.ceil((2 * PIPE_BYTES) / ROW_BYTES);
  const piped = new Piped(rig, rowsCommand(rig, rows));
  await piped.child.until("its last row", () => rowsAccepted(rig) === rows);
  await sleep(300);
  return { piped, rows };
}
