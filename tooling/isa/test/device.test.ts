/** Shows on the emulator's `Device` that the path which the hardware tier takes works. */
import { openDevice } from "@gpu/loader";
import { afterAll } from "vitest";
import "../../../packages/emulator/test/instructions/all.ts";
import { runChecks } from "../../../packages/emulator/test/instructions/checks.ts";
import { PROCESSORS } from "../../../packages/emulator/test/instructions/runner.ts";
import { deviceRunner } from "./device-runner.ts";

const device = await openDevice({ device: "emulator" });
afterAll(() => device[Symbol.dispose]());

const ONE_OF_EACH_KIND =
  /^(s_add_u32|v_bfi_b32|v_readlane_b32|s_call_b64|s_barrier|scratch_load_b32|flat_store_b8)\b/;
for (const processor of Object.values(PROCESSORS))
  runChecks(deviceRunner(device, processor), ONE_OF_EACH_KIND);
