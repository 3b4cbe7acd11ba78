import { fileURLToPath } from "node:url";
import { compile, findCuda } from "@gpu/toolchain";
import { runTool } from "@gpu/toolchain/build";
import { driverStub } from "@gpu-tooling/conformance";
import { measure, medians, workloadPath } from "../measure.ts";
import { nvidiaArch, withoutNvidia } from "../nvidia.ts";
import { type Suite, timesAsLong } from "../suite.ts";

const WARM_UP = 20_000;
const LAUNCHES = 50_000;

export const suite: Suite<{ image: string; peer: string }> = {
  description: "launching an empty kernel and waiting, against the same loop in C",
  unavailable: withoutNvidia,

  async prepare(bench) {
    const image = await bench.asset("nothing.cubin", async (path) =>
      compile([workloadPath("nothing.c"), "-o", path], { arch: await nvidiaArch(), libc: false }),
    );
    const peer = await bench.asset("launch-loop", async (path) => {
      const cuda = findCuda();
      if (!cuda) throw new Error("the loop in C needs the CUDA toolkit; set CUDA_PATH");
      const driver = await driverStub("cc", cuda, bench.scratch);
      await runTool("cc", ["-O2", `-I${cuda}/include`, workloadPath("launch-loop.c"), driver, "-o", path]);
    });
    return { image, peer };
  },

  async *run(bench, { image, peer }) {
    const ours = [process.execPath, fileURLToPath(new URL("../launch-loop.js", import.meta.url))];
    const timed = (command: string[]) => async () =>
      Number((await measure([...command, image, `${WARM_UP}`, `${LAUNCHES}`])).stdout);
    const [oursMs, peerMs] = await medians(bench.runs, [timed(ours), timed([peer])]);
    yield timesAsLong(`${LAUNCHES} launches`, oursMs, peerMs, 1.3);
  },
};
