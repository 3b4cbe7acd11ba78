// The child process of a WarmRunner. Its argument names the device.

import { readFileSync } from "node:fs";
import { Writable } from "node:stream";
import { CheckError } from "@gpu/check/report";
import { type Image, readImage } from "@gpu/codeobject";
import { LoaderError, type OpenDevice, type Outcome, openDevice, run } from "@gpu/loader";
import { type LaunchFlags, parseLaunchFlags } from "../flags/launch.ts";
import { withFlagNames } from "../flags/remedies.ts";
import type { Reply, Request } from "./messages.ts";
import { ERROR_STATUS } from "./runner.ts";
import { suppressionsOf } from "./suppressions.ts";

const deviceName = process.argv[2];
/** Opening a device may set variables for its driver, which tests should not see. */
const inherited = { ...process.env };

let current: { readonly device: OpenDevice; readonly heapWasUsed: boolean } | undefined;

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

/** A driver's heap lasts as long as its device is open, so a test that uses one shares the device with no other. */
async function deviceFor(image: Image | undefined, flags: LaunchFlags): Promise<OpenDevice> {
  const usesHeap = (device: OpenDevice) => image !== undefined && device.usesDriverHeap(image, flags);
  if (current && !current.heapWasUsed && !usesHeap(current.device)) return current.device;
  current?.device[Symbol.dispose]();
  current = undefined;
  const device = await openDevice({ device: deviceName, exclusive: true });
  current = { device, heapWasUsed: usesHeap(device) };
  return device;
}

async function serve({ test, timeoutSeconds, measure }: Request): Promise<Reply> {
  const { suppressionFiles, ...flags } = parseLaunchFlags(test.flags ?? []);
  const image = tryReadImage(test.image);
  const device = await deviceFor(image, flags);
  const failed = (problem: "error" | "refused", message: string, isHealthy = true): Reply => ({
    type: "done",
    attempt: { status: ERROR_STATUS, problem, message: withFlagNames(message) },
    reusable: isHealthy && !device.lost,
  });
  const ended = ({ kind, status, message, findings, coverage, profile }: Outcome): Reply => ({
    type: "done",
    measured: { coverage, profile },
    attempt: {
      status,
      findings: flags.check?.length ? findings : undefined,
      message: message && withFlagNames(message),
      problem: kind === "timeout" ? kind : undefined,
    },
    reusable: kind === "exit" && !device.lost,
  });

  const { emulated } = device.info;
  if (flags.seed !== undefined && !emulated)
    return failed("refused", "only the emulator can run from a seed");
  const isChecked = Boolean(flags.check?.length);
  if (isChecked && !emulated) return failed("refused", "only the emulator can check a program");
  const isMeasured = Boolean(measure.coverage || measure.profile);
  if (isMeasured && !emulated) return failed("refused", "only the emulator can give coverage or a profile");
  // An emulator takes its seed, its workers and its checks when it opens, so such a test opens one of its own.
  const opensItsOwn = isChecked || isMeasured || (emulated && (flags.seed ?? flags.workers) !== undefined);
  try {
    return ended(
      await run(image ?? test.image, {
        ...flags,
        ...measure,
        suppressions: isChecked ? suppressionsOf(test, suppressionFiles) : undefined,
        device: opensItsOwn ? deviceName : device,
        argv0: test.image,
        args: test.args,
        env: { ...inherited, ...test.env },
        cwd: test.cwd,
        timeoutMs: timeoutSeconds * 1000,
        stdout: output,
        stderr: output,
        onNotice: (notice) => output.write(`gpu: ${withFlagNames(notice)}\n`),
      }),
    );
  } catch (error) {
    if (error instanceof CheckError) return failed("error", error.message);
    if (!(error instanceof LoaderError)) return failed("error", `${error}`, false);
    if (error.outcome) return ended(error.outcome);
    return failed(error.code === "WRONG_TARGET" ? "refused" : "error", error.message);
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
