/** How many workers fit under `ulimit -v` and `ulimit -n`. V8 ends the process if a thread runs out of address space. */

const MiB = 2 ** 20;

/** What a worker takes: its V8 heap and code, its stack and its `malloc` arena, and the descriptors of its event loop. */
const PER_WORKER = { addressSpace: 256 * MiB, descriptors: 6 };
/** This much is left for the caller's own heap, and for the files that the program opens. */
const RESERVE = { addressSpace: 512 * MiB, descriptors: 16 };

/** Only Linux tells a process its limits and their use. Elsewhere the answer is infinite. */
export function affordableWorkers(): number {
  if (process.platform !== "linux") return Number.POSITIVE_INFINITY;
  const { readdirSync, readFileSync } = process.getBuiltinModule("node:fs");
  try {
    const limits = readFileSync("/proc/self/limits", "latin1");
    const status = readFileSync("/proc/self/status", "latin1");
    const limit = (name: string) => numberAfter(name, limits) ?? Number.POSITIVE_INFINITY;
    const addressSpace = limit("Max address space") - 1024 * (numberAfter("VmSize:", status) ?? 0);
    const descriptors = limit("Max open files") - readdirSync("/proc/self/fd").length;
    const workers = Math.min(
      (addressSpace - RESERVE.addressSpace) / PER_WORKER.addressSpace,
      (descriptors - RESERVE.descriptors) / PER_WORKER.descriptors,
    );
    return Math.max(Math.floor(workers), 0);
  } catch (error) {
    // Either there is no /proc, or there is not even a descriptor to read it with.
    return (error as NodeJS.ErrnoException).code === "EMFILE" ? 0 : Number.POSITIVE_INFINITY;
  }
}

function numberAfter(label: string, text: string): number | undefined {
  const digits = new RegExp(`^${label}\\s+(\\d+)`, "m").exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
