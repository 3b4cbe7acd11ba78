/** Shows on the emulator's `Device` that the path which the hardware tier takes works. */
import { openDevice } from "@gpu/loader";
import { afterAll } from "vitest";
import "../../../packages/emulator/test/instructions/all.ts";
import { runChecks } from "../../../packages/emulator/test/instructions/checks.ts";
import { PROCESSORS } from "../../../packages/emulator/test/instructions/runner.ts";
import { deviceRunner, ONE_OF_EACH_KIND } from "./device-runner.ts";

const device = await openDevice({ device: "emulator" });
afterAll(() => device[Symbol.dispose]());

for (const processor of Object.values(PROCESSORS))
  runChecks(deviceRunner(device, processor), ONE_OF_EACH_KIND);
