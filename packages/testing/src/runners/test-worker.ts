// The child process of a WarmRunner. Its argument names the device.

import { readFileSync } from "node:fs";
import { Writable } from "node:stream";
import { type Image, readImage } from "@gpu/codeobject";
import { type Allocation, LoaderError, openDevice, run, type WatchedDevice } from "@gpu/loader";
import { parseLaunchFlags } from "../flags/launch.ts";
import type { Reply, Request } from "./messages.ts";
import { type Attempt, ERROR_STATUS } from "./runner.ts";

interface Warm {
  readonly device: WatchedDevice;
  /** Reading it fails once the device is lost. */
  readonly canary: Allocation;
  history: "new" | "used" | "heap-used";
}

let warm: Warm | undefined;

const inherited = { ...process.env };
// One kernel runs at a time, and NVIDIA's driver makes a context faster with one work queue than with its usual eight.
process.env.CUDA_DEVICE_MAX_CONNECTIONS ??= "1";

const send = (reply: Reply, done?: () => void) => process.send?.(reply, undefined, {}, () => done?.());
const output = new Writable({ write: (bytes, _, done) => void send({ type: "output", bytes }, done) });

/** A file that is no single image is left to the loader, which unpacks or explains it. */
function tryReadImage(path: string): Image | undefined {
  try {
    return readImage(readFileSync(path));
  } catch {
    return undefined;
  }
}

/** CUDA's own heap lasts as long as its context, with its size and every block that was not freed. */
function usesDriverHeap(image: Image | undefined, heapSize: number | undefined): boolean {
  if (image?.vendor !== "nvidia") return false;
  return (
    heapSize !== undefined || image.elf.symbols.some(({ name, defined }) => name === "malloc" && !defined)
  );
}

async function deviceFor(needsFreshHeap: boolean): Promise<Warm> {
  if (warm && (warm.history === "heap-used" || (warm.history === "used" && needsFreshHeap))) {
    warm.device[Symbol.dispose]();
    warm = undefined;
  }
  if (!warm) {
    const device = await openDevice({ device: process.argv[2] });
    warm = { device, canary: device.allocate(8, "device"), history: "new" };
  }
  warm.history = needsFreshHeap ? "heap-used" : "used";
  return warm;
}

function isAlive({ device, canary }: Warm): boolean {
  try {
    device.read(canary.address, canary.size);
    return true;
  } catch {
    return false;
  }
}

async function serve({ test, timeoutSeconds }: Request): Promise<Reply> {
  const flags = parseLaunchFlags(test.flags ?? []);
  const image = tryReadImage(test.image);
  const current = await deviceFor(usesDriverHeap(image, flags.heapSize));
  const done = (attempt: Attempt, healthy: boolean): Reply => ({
    type: "done",
    attempt,
    reusable: healthy && isAlive(current),
  });
  // An emulator takes its seed and its workers when it opens, so such a test opens one of its own.
  const opensItsOwn = (flags.seed ?? flags.workers) !== undefined;
  try {
    const { kind, status, message } = await run(image ?? test.image, {
      ...flags,
      device: opensItsOwn ? process.argv[2] : current.device,
      argv0: test.image,
      args: test.args,
      env: { ...inherited, ...test.env },
      cwd: test.cwd,
      timeoutMs: timeoutSeconds * 1000,
      stdout: output,
      stderr: output,
    });
    return done({ status, message, problem: kind === "timeout" ? kind : undefined }, kind === "exit");
  } catch (error) {
    if (!(error instanceof LoaderError))
      return done({ status: ERROR_STATUS, problem: "error", message: `${error}` }, false);
    const problem = error.code === "WRONG_TARGET" ? "refused" : "error";
    return done({ status: ERROR_STATUS, problem, message: error.message }, true);
  }
}

process.on("message", (request: Request) => {
  serve(request).then(send, (error: unknown) => {
    if (!(error instanceof LoaderError)) throw error;
    send({ type: "no-device", code: error.code, message: error.message });
  });
});

// With the parent gone nobody else would end this group, and an orderly exit could wait for a kernel.
process.on("disconnect", () =>
  process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL"),
);

// Batch systems send this to every process of a job, and Node would open its debugger. The parent ends the run.
process.on("SIGUSR1", () => {});
