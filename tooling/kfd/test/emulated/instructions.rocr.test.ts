/** The instruction tests write their own code objects. Before they meet a GPU, AMD's loader must take those. */
import { afterEach, beforeEach } from "vitest";
import "../../../../packages/emulator/test/instructions/all.ts";
import { runChecks } from "../../../../packages/emulator/test/instructions/checks.ts";
import { backend } from "../../../../packages/loader/src/backends/hsa/index.ts";
import { deviceRunner, ONE_OF_EACH_KIND } from "../../../isa/test/device-runner.ts";
import { useEmulatedGpus } from "../support.ts";

useEmulatedGpus(["gfx1030"]);

let device;
let runner;
beforeEach(() => {
  device = backend.open({});
  runner = deviceRunner(device);
});
afterEach(() => device[Symbol.dispose]());

const onceOpen = { isGpu: true, processors: { "gfx10.3": "gfx1030" }, run: (...args) => runner.run(...args) };
runChecks(onceOpen, ONE_OF_EACH_KIND);
