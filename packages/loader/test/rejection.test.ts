import { imagePath } from "@gpu-tooling/device-client";
import { expect, test } from "vitest";
import { loadKernels, openDevice, run } from "../src/index.ts";

const device = "emulator";
const failureOf = (promise) => promise.then(expect.unreachable, (error) => error);

test("a fault throws its report, with the source line and the result", async () => {
  const error = await failureOf(run(imagePath("endings"), { device, args: ["bad-address"], reject: true }));
  expect(error).toMatchObject({ code: "PROGRAM_FAILED", outcome: { kind: "memory-fault", status: 139 } });
  expect(error.message).toMatch(/memory fault.*endings\.c:\d+/s);
  expect(error.stdout.length).toBeGreaterThan(0);
});

test("a failing status throws with the end of stderr, and a passing one does not", async () => {
  const count = (args) => run(imagePath("word-count"), { device, args, reject: true });
  await expect(count(["/no/such/file"])).rejects.toThrow(
    /^exited with status 1\nstderr:\n.*\/no\/such\/file/,
  );
  expect(await count([])).toMatchObject({ status: 0 });
});

test("the kernels' choice is the default for a launch, whose arrays are freed either way", async () => {
  using opened = await openDevice({ device });
  const live = new Set();
  opened.memory.subscribe(({ event, address }) =>
    event === "alloc" ? live.add(address) : live.delete(address),
  );
  const overrun = async (options) => {
    await using kernels = await loadKernels(opened, imagePath("kernels"), { reject: true });
    const values = Uint32Array.of(1, 2);
    await kernels.launch("reverse", { threads: 2, sharedBytes: 8, args: [values] });
    const result = kernels.launch("reverse", { threads: 3, sharedBytes: 12, args: [values], ...options });
    return await result.finally(() => expect([...values]).toEqual([2, 1]));
  };
  await expect(overrun()).rejects.toThrow("past the end");
  expect(await overrun({ reject: false })).toMatchObject({ status: 139 });
  expect(live.size).toBe(0);
});

test("a call that has no handler is named", async () => {
  await expect(run(imagePath("calls"), { device, args: ["wave"], threads: 2 })).rejects.toThrow(
    "host call rank: unknown opcode",
  );
});
