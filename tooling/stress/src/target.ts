import { existsSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { openDevice } from "@gpu/loader";
import { buildImage, imagePath } from "@gpu-tooling/device-client";
import type { Options } from "./options.ts";

const IMAGE_NAMES = ["abuse", "endings", "garbage", "hello", "kernels", "leaky", "tour-19"] as const;

export type Images = Readonly<Record<(typeof IMAGE_NAMES)[number], string>>;

/** What is under test. */
export interface Target {
  readonly name: string;
  /** For `--device`. */
  readonly device: string;
  /** What a process needs in order to find it. */
  readonly env: Readonly<Record<string, string>>;
  readonly images: Images;
  readonly isEmulator: boolean;
  /** Whether processes queue for it. */
  readonly hasSlots: boolean;
  /** The endings after which a process has lost it, as `endings.ts` names them. */
  readonly lostAfter: readonly string[];
}

const LOSSES = {
  emulator: [],
  hsa: ["memory fault"],
  cuda: ["memory fault", "trap", "timeout", "cancellation in a kernel", "exit with waves running"],
};

export async function findTarget({ device, rocr }: Options): Promise<Target> {
  if (rocr !== undefined) return onStandIn(device, rocr);
  using opened = await openDevice({ device });
  const { name, backend, target, hardwareId } = opened.info;
  const hasSlots = hardwareId !== undefined;
  const images = await imagesFrom(hasSlots ? (image) => builtFor(target, image) : imagePath);
  return {
    name,
    device,
    env: {},
    images,
    isEmulator: backend === "emulator",
    hasSlots,
    lostAfter: LOSSES[backend],
  };
}

async function onStandIn(device: string, rocr: string): Promise<Target> {
  const { emulatedEnvironment, prepare, RUNTIMES } = await import("@gpu-tooling/kfd");
  const releases = Object.keys(RUNTIMES) as (keyof typeof RUNTIMES)[];
  const release = releases.find((known) => known === rocr);
  if (!release) throw new Error(`--rocr takes ${releases.join(" or ")}, not "${rocr}"`);
  prepare();
  return {
    name: `ROCr ${release} on the driver stand-in`,
    device,
    env: emulatedEnvironment(release, ["gfx1030"], { evictsOnFault: true }),
    images: await imagesFrom(imagePath),
    isEmulator: false,
    hasSlots: true,
    lostAfter: LOSSES.hsa,
  };
}

async function imagesFrom(pathOf: (name: string) => string | Promise<string>): Promise<Images> {
  const entries = IMAGE_NAMES.map(async (name) => [name, await pathOf(name)]);
  return Object.fromEntries(await Promise.all(entries));
}

/** A machine with a GPU may have no clang, so `GPU_TEST_IMAGES` can hold the images already. */
async function builtFor(target: string, name: string): Promise<string> {
  const [arch = target] = target.split(":");
  const given = process.env.GPU_TEST_IMAGES;
  const folder = resolve(given ?? join(tmpdir(), "gpu-stress-images"), arch);
  const path = join(folder, name);
  mkdirSync(folder, { recursive: true });
  if (!given || !existsSync(path)) await buildImage(name, path, arch);
  return path;
}
