/** Limits how many processes use a GPU at once. */

import type { Server } from "node:net";
import type { DeviceInfo } from "../device/device.ts";

/** Names the GPUs for which an ancestor of this process holds a slot. */
const HELD_VARIABLE = "GPU_SLOTS_HELD";
const RETRY_MS = 25;
const REPORT_AFTER_MS = 5000;

export interface Slot extends Disposable {
  /** These go into the environment of child processes. They share this slot, since their parent is waiting for them. */
  readonly env: Readonly<Record<string, string>>;
}

export interface SlotOptions {
  readonly count: number;
  readonly cancelled: () => boolean;
  readonly onNotice?: ((message: string) => void) | undefined;
}

/** The slots that this process holds, by GPU, and how many sessions use each. */
const heldHere = new Map<string | undefined, { readonly slot: Slot; users: number }>();

/** Sessions of one process share a slot. One from `loadKernels` can last for long, and the next would wait for it. */
export async function shareSlot(info: DeviceInfo, options: SlotOptions): Promise<Slot | undefined> {
  const { hardwareId } = info;
  const slot = heldHere.get(hardwareId)?.slot ?? (await acquireSlot(info, options));
  if (!slot) return undefined;
  const held = heldHere.get(hardwareId) ?? { slot, users: 0 };
  heldHere.set(hardwareId, held);
  held.users++;
  return {
    env: slot.env,
    [Symbol.dispose]() {
      if (--held.users > 0) return;
      heldHere.delete(hardwareId);
      slot[Symbol.dispose]();
    },
  };
}

/**
 * Waits for one of the slots that all processes on this machine share for a GPU. A slot is a name in Linux's abstract
 * socket namespace: it needs no set-up or permissions, and the kernel frees it however its holder ends.
 */
export async function acquireSlot(info: DeviceInfo, options: SlotOptions): Promise<Slot | undefined> {
  const { count, cancelled, onNotice } = options;
  const { hardwareId } = info;
  const held = process.env[HELD_VARIABLE]?.split(",") ?? [];
  if (count === 0 || !hardwareId || held.includes(hardwareId) || process.platform !== "linux")
    return undefined;

  let reportAt = performance.now() + REPORT_AFTER_MS;
  while (!cancelled()) {
    for (let slot = 0; slot < count; slot++) {
      const server = await bind(`\0gpu-slot/${hardwareId}/${slot}`);
      if (server === "unavailable") return undefined;
      if (server === "taken") continue;
      return {
        env: { [HELD_VARIABLE]: [...held, hardwareId].join(",") },
        [Symbol.dispose]: () => server.close(),
      };
    }
    if (performance.now() > reportAt) {
      onNotice?.(
        `waiting for ${info.name}: other processes hold all ${count} of its slots; \`slots\` 0 skips the queue`,
      );
      reportAt = Number.POSITIVE_INFINITY;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (0.5 + Math.random())));
  }
  return undefined;
}

function bind(path: string): Promise<Server | "taken" | "unavailable"> {
  return new Promise((resolve) => {
    const server = process.getBuiltinModule("node:net").createServer((socket) => socket.destroy());
    server.on("error", (error: NodeJS.ErrnoException) =>
      resolve(error.code === "EADDRINUSE" ? "taken" : "unavailable"),
    );
    server.listen({ path, exclusive: true }, () => resolve(server.unref()));
  });
}
