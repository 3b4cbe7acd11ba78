/** The process that the scenario `recovery` watches. It prints how the run after a given ending went, as JSON. */
import { type LoaderError, openDevice } from "@gpu/loader";
import { runEnding } from "../endings.ts";
import type { Target } from "../target.ts";

const { target, ending } = JSON.parse(process.argv[2] ?? "") as { target: Target; ending: string };
using device = await openDevice({ device: target.device });

async function next(given: typeof device | string) {
  const start = performance.now();
  const result = await runEnding("return", target.images, { device: given }).then(
    () => "ran",
    (error: LoaderError) => (error.code === "DEVICE_LOST" ? error.code : error.message),
  );
  return { result, ms: Math.round(performance.now() - start) };
}

await runEnding("return", target.images, { device });
// A timeout that came before the launch would leave the device as it was.
await runEnding(ending, target.images, { device, timeoutMs: ending === "timeout" ? 3000 : undefined });
console.log(JSON.stringify([await next(device), await next(target.device)]));
