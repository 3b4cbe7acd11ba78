import { listDevices, openDevice } from "@gpu/loader";
import { expect, test } from "vitest";
import { currentRelease } from "../../dist/index.js";
import { buildKernels } from "../images.ts";
import { nextDispatch, useGpus, withCode } from "../support.ts";

useGpus(["gfx90a", "gfx1030", "gfx90a:sramecc+"]);

const release = currentRelease();

test("lists each GPU", async () => {
  const { devices } = (await listDevices()).find(({ backend }) => backend === "hsa");
  expect(devices.map(({ target }) => target)).toEqual([
    "gfx90a:sramecc-:xnack-",
    "gfx1030",
    "gfx90a:sramecc+:xnack-",
  ]);
  expect(new Set(devices.map(({ hardwareId }) => hardwareId)).size).toBe(3);
  expect(devices[1]).toMatchObject({ index: 1, maxThreadsPerBlock: 1024, residentWaves: 128 });
  expect(devices[1].clockFrequency).toBe(release.tellsClockFrequency ? 100_000_000n : undefined);
});

test.each([
  ["gfx90a", 0],
  ["gfx90a:xnack-", 0],
  ["gfx1030", 1],
  ["gfx90a:sramecc+", 2],
])("an image for %s runs on GPU %i", async (arch, index) => {
  const image = await buildKernels({ arch });
  using device = await openDevice({ device: "hsa", image });
  device
    .load(image)
    .kernel("nothing")
    .launch({ blocks: [1, 1, 1], threads: [1, 1, 1] }, new Uint8Array());
  expect([device.info.index, nextDispatch().gpu]).toEqual([index, index]);
});

test.each([
  ["gfx1100", "hsa", /for gfx1100, but hsa:0 is gfx90a:sramecc-:xnack- and hsa:1 is gfx1030/],
  ["gfx90a:xnack+", "hsa", /for gfx90a:xnack\+, but hsa:0 is gfx90a:sramecc-:xnack-/],
  ["gfx90a", "hsa:1", /for gfx90a, but hsa:1 is gfx1030\. Rebuild it .*gfx1030/],
])("an image for %s is refused by %s, with both ids", async (arch, device, message) => {
  const image = await buildKernels({ arch });
  await expect(openDevice({ device, image })).rejects.toThrow(withCode("WRONG_TARGET", message));
  using opened = await openDevice({ device });
  expect(() => opened.load(image)).toThrow(withCode("WRONG_TARGET", new RegExp(opened.info.target)));
});

test("a GPU that is not there is named, with those that are", async () => {
  await expect(openDevice({ device: "hsa:3" })).rejects.toThrow(
    withCode("NO_DEVICE", /no hsa:3.*hsa:1 \(gfx1030\)/),
  );
});

test("a code object version that the runtime is too old for names the compiler's flag", async () => {
  const image = await buildKernels({ codeObjectVersion: 6 });
  using device = await openDevice({ device: "hsa", image });
  if (release.newestCodeObjectVersion < 6)
    expect(() => device.load(image)).toThrow(
      withCode("BAD_IMAGE", /version 6 .*too old.*-mcode-object-version=5/),
    );
  else expect(device.load(image).kernel("nothing")).toBeDefined();
});

test("a generic image picks a GPU of its family, and a runtime that predates generic targets says so", async () => {
  const image = await buildKernels({ arch: "gfx10-3-generic", codeObjectVersion: 6 });
  using device = await openDevice({ device: "hsa", image });
  expect(device.info.index).toBe(1);
  if (release.knowsGenericTargets) expect(device.load(image).kernel("nothing")).toBeDefined();
  else expect(() => device.load(image)).toThrow(withCode("BAD_IMAGE", /too old.*-mcpu=gfx1030/));
});
