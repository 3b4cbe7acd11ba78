import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { acquireSlot } from "../src/run/slots.ts";

const newGpu = () => ({ name: "Some GPU", hardwareId: randomUUID() });

/** Gives up after one look at the slots. */
function tryOnce(gpu, count) {
  let looks = 0;
  return acquireSlot(gpu, { count, cancelled: () => looks++ > 0 });
}

test("a GPU has only so many slots, and each has its own", async () => {
  const gpu = newGpu();
  const first = await tryOnce(gpu, 2);
  using _second = await tryOnce(gpu, 2);
  using elsewhere = await tryOnce(newGpu(), 1);
  expect([await tryOnce(gpu, 2), elsewhere]).toEqual([undefined, expect.anything()]);
  first[Symbol.dispose]();
  using freed = await tryOnce(gpu, 2);
  expect(freed).toBeDefined();
});

test("a holder that is killed frees its slot", async () => {
  const gpu = newGpu();
  const script = `const { acquireSlot } = await import(${JSON.stringify(new URL("../dist/run/slots.js", import.meta.url))});
    await acquireSlot(${JSON.stringify(gpu)}, { count: 1, cancelled: () => false });
    console.log("held");
    process.stdin.resume();`;
  const holder = spawn(process.execPath, ["--input-type=module", "-e", script]);
  await once(holder.stdout, "data");
  expect(await tryOnce(gpu, 1)).toBeUndefined();
  const waiting = acquireSlot(gpu, { count: 1, cancelled: () => false });
  holder.kill("SIGKILL");
  using slot = await waiting;
  expect(slot).toBeDefined();
});

test("a child shares its parent's slot, and so does not wait", async () => {
  const gpu = newGpu();
  using parent = await tryOnce(gpu, 1);
  for (const [name, value] of Object.entries(parent.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  const cancelled = vi.fn(() => true);
  await acquireSlot(gpu, { count: 1, cancelled });
  expect(cancelled).not.toHaveBeenCalled();
});
