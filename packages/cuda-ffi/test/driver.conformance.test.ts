import { expect, test } from "vitest";
import { CUresult, constants, Driver, Library, viewMemory } from "../src/index.ts";
import { buildFakeDriver } from "./fake-driver.ts";

const library = Library.open(buildFakeDriver());
const driver = new Driver(library);

test("results and memory cross the boundary", () => {
  const address = driver.memAlloc(4);
  driver.memcpyHtoDAsync(address, Uint8Array.of(9, 1, 2, 3, 4).subarray(1), null);
  expect([...viewMemory(address, 4)]).toEqual([1, 2, 3, 4]);
  driver.memFree(address);
  expect(driver.deviceGetName(driver.deviceGet(0))).toBe("Fake GPU");
});

test("a failure has the driver's own name and text", () => {
  expect(() => driver.memAlloc(2 ** 40)).toThrow(
    expect.objectContaining({
      message: "cuMemAlloc failed with CUDA_ERROR_OUT_OF_MEMORY: the driver's text",
      status: CUresult.CUDA_ERROR_OUT_OF_MEMORY,
    }),
  );
  expect(() => driver.check("cuInit", 12345)).toThrow("cuInit failed with CUDA_ERROR_12345");
});

test("the raw floor returns a status, and the checked floor throws it", () => {
  const out = new BigUint64Array(1);
  expect(library.raw.cuMemAlloc(out, 2 ** 40)).toBe(constants.CUresult.CUDA_ERROR_OUT_OF_MEMORY);
  expect(() => library.checked.cuMemAlloc(out, 2 ** 40)).toThrow(
    "cuMemAlloc failed with CUDA_ERROR_OUT_OF_MEMORY",
  );
  expect(library.checked.cuInit(0)).toBe(0);
  expect([library.has("cuInit"), library.has("cuEventCreate")]).toEqual([true, false]);
});

test("a function that the driver lacks fails only when it is called, and a missing library is named", () => {
  expect(() => driver.eventCreate()).toThrow("too old to have cuEventCreate");
  expect(() => Library.open("/no/libcuda.so")).toThrow("cannot open the NVIDIA driver, /no/libcuda.so");
});
