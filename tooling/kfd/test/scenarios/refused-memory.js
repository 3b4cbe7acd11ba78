// refused-memory.js IMAGE MODE...: runs the image in each mode on one device. After each run the driver refuses an
// allocation that seemed to fit, as it does when another process has just taken the memory.
import { openDevice, run } from "@gpu/loader";
import { failNext } from "../../dist/index.js";

const [image, ...modes] = process.argv.slice(2);
const device = await openDevice({ device: "hsa" });
for (const mode of modes) {
  const { status } = await run(image, { device, args: [mode] });
  const refusal = failNext("ALLOC_MEMORY_OF_GPU", 100);
  try {
    device.allocate(2 ** 26, "device");
  } catch (error) {
    console.log(status, error.code);
  }
  refusal[Symbol.dispose]();
}
device[Symbol.dispose]();
