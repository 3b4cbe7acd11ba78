/** Checks every instruction test against silicon, on the first AMD GPU of each generation that the machine has. */
import { generationOf } from "@gpu/emulator";
import { listDevices, openDevice } from "@gpu/loader";
import { afterAll, describe } from "vitest";
import "../../../packages/emulator/test/instructions/all.ts";
import { runChecks } from "../../../packages/emulator/test/instructions/checks.ts";
import { deviceRunner } from "./device-runner.ts";

const gpus = (await listDevices()).flatMap(({ devices }) => devices.filter((info) => info.hardwareId));
const generations = gpus.map(({ target }) => generationOf(target.split(":")[0]));
const chosen = gpus.filter(
  (_, index) => generations[index] && generations.indexOf(generations[index]) === index,
);

// On a machine with other GPUs only, the emulator stands in, for one test unless GPU_DEVICE asks for it.
const names = chosen.length > 0 ? chosen.map(({ backend, index }) => `${backend}:${index}`) : ["emulator"];
const titles = chosen.length > 0 || process.env.GPU_DEVICE === "emulator" ? /./ : /^v_add_nc_u32 /;

for (const name of names) {
  const device = await openDevice({ device: name });
  afterAll(() => device[Symbol.dispose]());
  describe(`${device.info.name} (${device.info.target})`, () => runChecks(deviceRunner(device), titles));
}
