// The same as workloads/launch-loop.c, through the library.
import { loadKernels, openDevice } from "@gpu/loader";

const [image = "", warmUp, count] = process.argv.slice(2);
using device = await openDevice({ device: "cuda" });
await using kernels = await loadKernels(device, image);

async function timeLaunches(launches: number): Promise<number> {
  const start = performance.now();
  for (let i = 0; i < launches; i++) {
    const { status, message } = await kernels.launch("nothing");
    if (status !== 0) throw new Error(message);
  }
  return performance.now() - start;
}

await timeLaunches(Number(warmUp));
console.log(await timeLaunches(Number(count)));
