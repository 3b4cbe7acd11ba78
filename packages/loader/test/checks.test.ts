/** How findings reach the library's results. */
import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { loadKernels, openDevice, run } from "../src/index.ts";

const overruns = imagePath("overruns");

test("each launch has the findings of its own, and the next may follow", async () => {
  using device = await openDevice({ check: "bounds" });
  await using kernels = await loadKernels(device, imagePath("squares-gfx1030"));
  using out = device.allocate(24, "device");
  const launch = (threads) => kernels.launch("squares", { threads, args: [out] });
  expect(await launch(8)).toMatchObject({ kind: "exit", status: 66, findings: [{ count: 2 }] });
  expect(await launch(6)).toMatchObject({ status: 0, findings: [] });
  expect(await launch(7)).toMatchObject({ status: 66, findings: [{ count: 1 }] });
});

test("a buffer that the host has freed is a use after free", async () => {
  using device = await openDevice({ check: true });
  await using kernels = await loadKernels(device, imagePath("squares-gfx1030"));
  const out = device.allocate(24, "device");
  out[Symbol.dispose]();
  const { findings } = await kernels.launch("squares", { args: [{ u64: out.address }] });
  expect(findings).toMatchObject([
    { kind: "use-after-free", object: { kind: "buffer", address: out.address } },
  ]);
});

test("runs on one device are checked each for itself", async () => {
  using device = await openDevice({ check: true });
  for (const image of ["overruns-exported", "overruns", "overruns-exported"].map(imagePath)) {
    expect(await run(image, { device, args: ["stale"] })).toMatchObject({
      findings: [{ kind: "use-after-free" }],
    });
    expect(await run(image, { device, args: ["zeros", "1"] })).toMatchObject({ status: 0, findings: [] });
  }
});

test("a run with no checks has no findings", async () => {
  expect(await run(overruns, { device: "emulator", args: ["write", "1"], check: false })).not.toHaveProperty(
    "findings",
  );
});

test.each([
  [{ check: "nothing" }, 'there is no check "nothing"'],
  [{ check: 1 }, "`check` must be true, false, or the names"],
  [{ check: true, device: "hsa" }, "only the emulator can check"],
  [{ check: true, suppressions: ["flag"] }, "suppression in line 1"],
])("%j is refused", async (options, message) => {
  await expect(run(overruns, options)).rejects.toMatchObject({
    code: "BAD_ARGUMENT",
    message: expect.stringContaining(message),
  });
});

test("checks are not silently lost on a device that was opened without them", async () => {
  using device = await openDevice({ device: "emulator" });
  await expect(run(overruns, { device, check: true })).rejects.toThrow("give it to openDevice");
});
