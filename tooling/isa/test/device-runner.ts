/** Runs the emulator's instruction tests on a loader `Device`, which may be a real GPU. */
import { readImage } from "@gpu/codeobject";
import { generationOf } from "@gpu/emulator";
import { KERNEL } from "../../../packages/emulator/test/instructions/code-object.ts";
import {
  MAX_THREADS,
  RECORD_BYTES,
  SPARE_BYTES,
} from "../../../packages/emulator/test/instructions/runner.ts";

/** The titles of a few tests that between them use every part of the rig. */
export const ONE_OF_EACH_KIND =
  /^(s_add_u32|v_bfi_b32|v_readlane_b32|s_call_b64|s_barrier|scratch_load_b32|flat_store_b8)\b/;

const TIMEOUT_MS = 20_000;

function waitFor(launch) {
  const deadline = performance.now() + TIMEOUT_MS;
  let status = launch.poll();
  while ((status === "running" || status === "stepping") && performance.now() < deadline)
    status = launch.poll();
  if (status === "finished") return;
  launch.abandon();
  throw new Error(status.message ?? "the kernel did not end");
}

/** The code is padded with waits as a GPU needs, whatever the device. */
export function deviceRunner(device, processor = device.info.target.split(":")[0]) {
  const pointers = [MAX_THREADS * RECORD_BYTES, SPARE_BYTES].map(
    (size) => device.allocate(size, "device").address,
  );
  const args = new Uint8Array(BigUint64Array.from(pointers).buffer);
  return {
    isGpu: true,
    processors: { [generationOf(processor)]: processor },
    run(image, records) {
      device.write(pointers[0], records);
      using module = device.load(readImage(image));
      waitFor(
        module
          .kernel(KERNEL)
          .launch({ blocks: [1, 1, 1], threads: [records.length / RECORD_BYTES, 1, 1] }, args),
      );
      return Uint8Array.from(device.read(pointers[0], records.length));
    },
  };
}
