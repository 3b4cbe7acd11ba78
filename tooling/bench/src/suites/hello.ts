import { rmSync } from "node:fs";
import { join } from "node:path";
import { compile, findClang } from "@gpu/toolchain";
import { GPU, measure, medians, workloadPath } from "../measure.ts";
import { mebibytes, type Suite, timesAsLong } from "../suite.ts";

const MostTimesNode = { first: 6, again: 3 };
const MOST_BYTES = 200 * 2 ** 20;
/** These runs are short, and so noisy. */
const RUNS_FACTOR = 4;

export const suite: Suite<string> = {
  description: "hello world on the emulator, built with LLVM 19's libc, against Node doing nothing",

  prepare: (bench) =>
    bench.asset("hello-gfx1030", (path) =>
      compile([workloadPath("hello.c"), "-o", path], { arch: "gfx1030", clang: findClang(19) }),
    ),

  async *run(bench, image) {
    if (!bench.wants("hello world")) return;
    const cache = join(bench.scratch, "cache");
    // Node reads any extra certificates whenever it starts, which can take longer than all the rest of its start.
    const env = ["env", "-u", "NODE_EXTRA_CA_CERTS", `GPU_CACHE_DIR=${cache}`];
    const hello = [...env, ...GPU, "--device", "emulator", image];
    const nothing = [...env, process.execPath, "-e", "0"];
    const time = (command: string[]) => async () => (await measure(command)).ms;
    const firstRun = () => {
      rmSync(cache, { recursive: true, force: true });
      return time(hello)();
    };
    const [first, again, node] = await medians(RUNS_FACTOR * bench.runs, [
      firstRun,
      time(hello),
      time(nothing),
    ]);
    yield timesAsLong("hello world, whole process, first run", first, node, MostTimesNode.first);
    yield timesAsLong("hello world, whole process, run before", again, node, MostTimesNode.again);

    const { stdout, peakBytes } = await measure(hello, { watchMemory: true });
    if (stdout !== "Hello, world\n") throw new Error(`hello world printed ${JSON.stringify(stdout)}`);
    yield {
      workload: "hello world, resident memory",
      ours: mebibytes(peakBytes),
      peer: mebibytes((await measure(nothing, { watchMemory: true })).peakBytes),
      result: mebibytes(peakBytes),
      target: `under ${mebibytes(MOST_BYTES)}`,
      met: peakBytes < MOST_BYTES,
    };
  },
};
