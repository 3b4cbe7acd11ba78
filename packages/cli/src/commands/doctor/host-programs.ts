import { exec, findLibrary, VirtualHsaError } from "@gpu/virtual-hsa";
import { describeError } from "../../report.ts";
import { shippedImage } from "../../shipped-images.ts";
import { type Finding, note, ok, problem } from "./finding.ts";
import { TIMEOUT_MS } from "./probes.ts";

const SUBJECT = "gpu exec";
const THREADS = 32;

/** Runs this very command as an HSA client, so the check needs no HIP. Returns what went wrong, if anything. */
async function launchThroughLibrary(): Promise<string | undefined> {
  const launch = [
    "--device=hsa",
    `--threads=${THREADS}`,
    "--kernel=squares",
    `--arg=out:/dev/stdout:${4 * THREADS}`,
  ];
  const args = [process.argv[1] as string, ...launch, shippedImage("squares-gfx1030")];
  const { status, stdout, stderr } = await exec(process.execPath, args, { timeoutMs: TIMEOUT_MS });
  if (status !== 0) return `a client ended with status ${status}\n${stderr}`.trimEnd();
  const squares = Uint32Array.from({ length: THREADS }, (_, index) => index * index);
  return stdout.equals(new Uint8Array(squares.buffer)) ? undefined : "a kernel gave wrong results";
}

/** Checks the HSA library that host programs are given. */
export async function checkHostPrograms(): Promise<Finding> {
  try {
    const { path, origin } = await findLibrary();
    const failure = await launchThroughLibrary();
    return failure
      ? problem(SUBJECT, `${path}: ${failure}`)
      : ok(SUBJECT, `the ${origin} HSA library ran a kernel`);
  } catch (error) {
    const isAbsent =
      error instanceof VirtualHsaError && ["NO_COMPILER", "UNSUPPORTED_PLATFORM"].includes(error.code);
    return (isAbsent ? note : problem)(SUBJECT, describeError(error));
  }
}
