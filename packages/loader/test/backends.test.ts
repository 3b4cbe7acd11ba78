import { imagePath } from "@gpu-tooling/device-client";
import { expect, test, vi } from "vitest";
import { LoaderError, listDevices, openDevice, run, selfTest } from "../src/index.ts";
import { scripted } from "./scripted.ts";

test("a back end of the caller's own is preferred, and can be named", async () => {
  vi.stubEnv("GPU_DEVICE", undefined);
  const { backends } = scripted();
  const observer = { onEnd: vi.fn() };
  expect(`${(await run(imagePath("hello"), { backends, observer })).stdout}`).toMatch(/^Hello/);
  expect(observer.onEnd.mock.calls[0][0].device.backend).toBe("scripted");
  using device = await openDevice({ backends, device: "scripted:0" });
  expect(device.id).toBe("scripted:0");
  await expect(openDevice({ backends, device: "other" })).rejects.toThrow(
    "choose from scripted, cuda, hsa, emulator",
  );
});

test("when a GPU refuses, the emulator stands in and says why", async () => {
  vi.stubEnv("GPU_DEVICE", undefined);
  const load = () => Promise.reject(new LoaderError("NO_DRIVER", "no driver here"));
  const onNotice = vi.fn();
  await run(imagePath("empty"), { backends: [{ name: "hsa", vendor: "amd", load }], onNotice });
  expect(onNotice.mock.calls).toEqual([
    ["no usable AMD GPU (no driver here), so running on the emulator; `device` emulator hides this notice"],
  ]);
});

test("a listing can be kept to one back end, or one device", async () => {
  const devicesOf = async (device) => (await listDevices({ device })).flatMap(({ devices }) => devices);
  expect(await devicesOf("emulator")).toMatchObject([{ backend: "emulator", emulated: true }]);
  expect(await devicesOf("emulator:1")).toEqual([]);
});

test("a signal does not wait for a driver that never starts", async () => {
  const controller = new AbortController();
  const start = () => new Promise(() => controller.abort());
  expect((await run(imagePath("hello"), { ...scripted({ start }), signal: controller.signal })).kind).toBe(
    "cancelled",
  );
});

test("the self-test takes an image where the device has no kernel of its own", async () => {
  using device = await openDevice({ device: "emulator" });
  expect(await selfTest(device)).toBe(false);
  expect(await selfTest(device, { image: imagePath("squares-gfx1030") })).toBe(true);
});
