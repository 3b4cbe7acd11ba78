import { bestMatch, type Image } from "@gpu/codeobject";
import type { BackendName, DeviceInfo, EmulatorOptions } from "../device/device.ts";
import { LoaderError } from "../errors.ts";
import { WatchedDevice } from "../observe/watched-device.ts";
import { BACKEND_NAMES, BACKENDS } from "./registry.ts";

/** A seed chooses the emulator. Other devices have no workers, and ignore their number. */
export interface OpenOptions extends EmulatorOptions {
  /** `cuda`, `hsa` or `emulator`, with `:N` for one of several. The default is `GPU_DEVICE`, or else the best. */
  readonly device?: string | undefined;
  /** Hears what a user should know but that is no error, such as that the emulator stands in for a GPU. */
  readonly onNotice?: ((message: string) => void) | undefined;
}

export interface BackendListing {
  readonly backend: BackendName;
  readonly devices: readonly DeviceInfo[];
  /** Why the back end cannot be used. */
  readonly error?: LoaderError;
}

const VENDOR_NAMES = { amd: "AMD", nvidia: "NVIDIA" };
const EMULATOR_HINT =
  "To run with no GPU, build for the emulator: gpu cc --arch gfx1030 program.c -o program";

/** What each back end has, or why it has nothing. */
export async function listDevices(): Promise<BackendListing[]> {
  const listings: BackendListing[] = [];
  for (const name of BACKEND_NAMES) {
    try {
      listings.push({ backend: name, devices: (await BACKENDS[name].load()).backend.list() });
    } catch (error) {
      if (!(error instanceof LoaderError)) throw error;
      listings.push({ backend: name, devices: [], error });
    }
  }
  return listings;
}

/** Opens a device. With `image`, it is one that can run that. */
export async function openDevice(
  options: OpenOptions & { readonly image?: Image } = {},
): Promise<WatchedDevice> {
  return openDeviceFor(options.image ? [options.image] : [], options);
}

/** Opens a device that can run one of `images`, or any device if there are none. */
export async function openDeviceFor(images: readonly Image[], options: OpenOptions): Promise<WatchedDevice> {
  const isSeeded = options.seed !== undefined;
  const spec = options.device ?? (isSeeded ? "emulator" : process.env.GPU_DEVICE);
  if (spec) {
    const { name, index } = parseDeviceSpec(spec);
    if (isSeeded && name !== "emulator") {
      throw new LoaderError("BAD_ARGUMENT", `only the emulator can run from a seed, not ${name}`);
    }
    return open(name, index, images, options);
  }

  let refusal: LoaderError | undefined;
  for (const name of BACKEND_NAMES) {
    const { vendor, mayBePresent } = BACKENDS[name];
    if ((images.length > 0 && !images.some((image) => image.vendor === vendor)) || !mayBePresent()) continue;
    try {
      const device = await open(name, undefined, images, options);
      if (name === "emulator") options.onNotice?.(fallbackNotice(refusal));
      return device;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusal = error;
    }
  }
  if (!refusal || refusal.code === "WRONG_TARGET") throw refusal;
  throw new LoaderError(refusal.code, `${refusal.message}. ${EMULATOR_HINT}`, { cause: refusal });
}

/** The image that suits the device best: exact before generic. */
export function imageFor(info: DeviceInfo, images: readonly Image[]): Image {
  // Failing a match, the device's own error will say more than ours could.
  const ofVendor = images.find(({ vendor }) => vendor === BACKENDS[info.backend].vendor);
  return bestMatch(images, info.target) ?? ofVendor ?? (images[0] as Image);
}

async function open(
  name: BackendName,
  index: number | undefined,
  images: readonly Image[],
  emulator: EmulatorOptions,
) {
  const { vendor, load } = BACKENDS[name];
  // The emulator becomes whichever GPU the first image asks for, so generic images go last.
  const isGeneric = (image: Image) => Number(image.target.includes("-generic"));
  const candidates = images
    .filter((image) => image.vendor === vendor)
    .sort((a, b) => isGeneric(a) - isGeneric(b));
  if (images[0] && candidates.length === 0) {
    const mismatch = `the image is for ${images[0].target}, but --device ${name} runs ${VENDOR_NAMES[vendor]} code`;
    throw new LoaderError("WRONG_TARGET", vendor === "amd" ? `${mismatch}. ${EMULATOR_HINT}` : mismatch);
  }

  const { backend } = await load();
  let refusal: unknown;
  for (const image of candidates.length > 0 ? candidates : [undefined]) {
    try {
      return new WatchedDevice(backend.open({ index, image, emulator }));
    } catch (error) {
      if (!isRefusal(error) || error.code !== "WRONG_TARGET") throw error;
      refusal ??= error;
    }
  }
  throw refusal;
}

function parseDeviceSpec(spec: string): { name: BackendName; index: number | undefined } {
  const [, word, index] = /^([a-z]+)(?::(\d+))?$/.exec(spec) ?? [];
  const name = BACKEND_NAMES.find((known) => known === word);
  if (name) return { name, index: index === undefined ? undefined : Number(index) };
  const choices = `${BACKEND_NAMES.join(", ")}, with :N for one of several`;
  throw new LoaderError("BAD_ARGUMENT", `there is no device ${JSON.stringify(spec)}; choose from ${choices}`);
}

function isRefusal(error: unknown): error is LoaderError {
  return error instanceof LoaderError && ["NO_DRIVER", "NO_DEVICE", "WRONG_TARGET"].includes(error.code);
}

function fallbackNotice(refusal: LoaderError | undefined): string {
  const reason = refusal ? `no usable AMD GPU (${refusal.message.split("\n")[0]})` : "no AMD GPU";
  return `${reason}, so running on the emulator; --device emulator says so without this notice`;
}
