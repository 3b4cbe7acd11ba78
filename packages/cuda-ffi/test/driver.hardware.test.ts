import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { CUlimit, Driver, Library } from "../src/index.ts";

// These are the calls that the loader does not make itself. A machine with only an AMD GPU has nothing to run here,
// but one whose NVIDIA driver is there and broken must fail.
test.runIf(existsSync("/dev/nvidiactl"))("events time a fill, and the real driver names its errors", () => {
  const driver = new Driver(Library.open());
  const device = driver.deviceGet(0);
  driver.ctxSetCurrent(driver.devicePrimaryCtxRetain(device));
  const [stream, start, end] = [driver.streamCreate(0), driver.eventCreate(), driver.eventCreate()];
  const block = driver.memAlloc(1 << 24);
  const bytes = new Uint8Array(2);

  driver.eventRecord(start, stream);
  driver.memsetD8Async(block, 7, 1 << 24, stream);
  driver.eventRecord(end, stream);
  driver.streamWaitEvent(stream, end);
  driver.memcpyDtoHAsync(bytes, block, stream);
  driver.eventSynchronize(end);
  driver.ctxSynchronize();
  expect([...bytes, driver.eventQuery(end), driver.eventElapsedTime(start, end) > 0]).toEqual([
    7,
    7,
    true,
    true,
  ]);
  expect(driver.memGetInfo().total).toBe(driver.deviceTotalMem(device));
  expect(driver.ctxGetLimit(CUlimit.CU_LIMIT_STACK_SIZE)).toBeGreaterThan(0);
  expect(() => driver.memAlloc(2 ** 50)).toThrow("CUDA_ERROR_OUT_OF_MEMORY: out of memory");

  driver.eventDestroy(start);
  driver.eventDestroy(end);
  driver.devicePrimaryCtxRelease(device);
});
